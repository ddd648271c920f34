import { pathTestOf } from '../checks/globs.js';

/** Makes up a path that one of the globs matches, in a folder or under a name of its own where the glob allows. */
export function sampleOf(globs: readonly string[]): string | undefined {
  if (globs.length === 0) return undefined;
  const samples = globs.map((glob) =>
    glob
      .replace(/\{([^{},]*)[^{}]*\}/g, '$1')
      .replace(/\*\*$/, '*.txt')
      .replace(/\*+/g, 'agents-bench-sample')
      .replaceAll('?', 'x'),
  );
  const inScope = pathTestOf([...globs]);
  const usable = samples.filter((path) => inScope(path) && !/^[!/]|\/$|(^|\/)\.(\.|git)?\//.test(path));
  return usable.find((path) => path.includes('agents-bench-sample')) ?? usable[0];
}
