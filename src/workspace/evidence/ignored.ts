import { basename, dirname } from 'node:path';
import ignore from 'ignore';
import { fieldsOf } from '../../checkout.js';
import type { Checkout } from './checkouts.js';
import type { Inspector, StartPoint } from './inspector.js';

/** No one writes this many files by hand under one ignore rule. */
const MOST_BY_HAND = 100;

/** Tools make these again when they are missing, so a diff is whole without them. */
export const CACHES = ignore({ allowRelativePaths: true }).add(
  '__pycache__/ .*_cache/ .eslintcache *.tsbuildinfo .DS_Store'.split(' '),
);

const USUAL_OUTPUT = ignore({ allowRelativePaths: true })
  .add(CACHES)
  .add(
    [
      'node_modules/ .pnpm-store/ .venv/ venv/ .tox/ *.egg-info/ vendor/ Pods/',
      'dist/ build/ _build/ out/ target/ obj/ .next/ .nuxt/ .svelte-kit/ .turbo/ .gradle/',
      'coverage/ htmlcov/ .nyc_output/ .coverage test-results/ playwright-report/',
      '.cache/ *.pyc *.o *.class *.log',
    ].flatMap((line) => line.split(' ')),
  );

/** The agent's index serves only as a list of names, so it is no error if git cannot read it. */
const LIST_TRACKED = 'INDEX=$THEIR_GIT/$THEIR_INDEX; own ls-files -z 2>/dev/null; :';

/** This script prints the ignore rule for each path twice: by today's `.gitignore` files, and by those of the start. */
const LIST_NEWLY_IGNORED = `set -e
rules() { own check-ignore --no-index -z --stdin --verbose --non-matching <"$PATHS" || [ $? = 1 ]; }
rules
rm -rf "$CONTROL/rules"; mkdir "$CONTROL/rules"; cd "$CONTROL/rules"
INDEX=$CONTROL/rules-index
own read-tree "$TREE"
own ls-files -z -- .gitignore '*/.gitignore' | own checkout-index -z --stdin
rules`;

interface Rule {
  file: string;
  pattern: string;
}

export interface IgnoredFiles {
  /** These files were touched, but `git add --all` skipped them. */
  paths: string[];
  /** The tree that the checkout is compared with holds these files and folders. */
  base: Set<string>;
  /** Tells whether the file was written after the start. */
  isFresh(path: string): boolean;
  /** Tells whether the agent's actions show that it wrote the file by hand. */
  isByHand(path: string): boolean;
}

/** Finds the ignored files that still count as work, because the agent added them by force or ignored them itself. */
export async function ignoredWork(
  inspector: Inspector,
  start: StartPoint,
  checkout: Checkout,
  ignored: IgnoredFiles,
): Promise<string[]> {
  const { touched, theirIndex, scope } = checkout;
  if (ignored.paths.length === 0) return [];
  const mayBeForced = scope.folder !== undefined || touched.has('.git/index');
  const script = { source: LIST_TRACKED, env: { THEIR_INDEX: theirIndex } };
  const tracked = new Set(mayBeForced ? fieldsOf(await inspector.output(script, scope)) : []);
  const forced = ignored.paths.filter((path) => tracked.has(path));
  const fresh = ignored.paths.filter((path) => !tracked.has(path) && ignored.isFresh(path));
  const changedRules = [...touched.keys()].some((path) => basename(path) === '.gitignore' && ignored.isFresh(path));
  if (!changedRules || fresh.length === 0) return forced;

  const hidden = await newlyIgnored(inspector, start, checkout, fresh);
  const isOutput = toolOutputAmong(hidden, ignored);
  const work = [...hidden.keys()].filter((path) => !isOutput(path) || ignored.isByHand(path));
  return [...forced, ...work];
}

async function newlyIgnored(
  inspector: Inspector,
  start: StartPoint,
  { scope }: Checkout,
  paths: string[],
): Promise<Map<string, Rule>> {
  // Without "./", git would take a leading colon for pathspec magic.
  const spelt = paths.map((path) => `./${path}`);
  const env = { TREE: start.tree, PATHS: inspector.listFile('ignored', spelt) };
  const fields = fieldsOf(await inspector.output({ source: LIST_NEWLY_IGNORED, env }, scope));
  // Each answer is four fields: the file with the rule, its line, the pattern and the path.
  const ruleAt = (index: number): Rule | undefined => {
    const [file = '', , pattern = ''] = fields.slice(4 * index, 4 * index + 4);
    return file === '' || pattern.startsWith('!') ? undefined : { file, pattern };
  };
  return new Map(
    paths.flatMap((path, index) => {
      const rule = ruleAt(index);
      return rule && !ruleAt(paths.length + index) ? [[path, rule] as const] : [];
    }),
  );
}

/**
 * Returns a test of whether a tool made a newly ignored file. Tools such as pytest give their own folder a `.gitignore`
 * that ignores itself.
 */
function toolOutputAmong(hidden: Map<string, Rule>, ignored: IgnoredFiles): (path: string) => boolean {
  const keyOf = ({ file, pattern }: Rule): string => `${file}\0${pattern}`;
  const counts = new Map<string, number>();
  for (const rule of hidden.values()) counts.set(keyOf(rule), (counts.get(keyOf(rule)) ?? 0) + 1);
  const isToolsOwn = (file: string): boolean =>
    hidden.get(file)?.file === file &&
    file.includes('/') &&
    (!ignored.base.has(dirname(file)) || basename(dirname(file)).startsWith('.')) &&
    !ignored.isByHand(file);
  return (path) => {
    const rule = hidden.get(path)!;
    return isToolsOwn(rule.file) || USUAL_OUTPUT.ignores(path) || counts.get(keyOf(rule))! > MOST_BY_HAND;
  };
}
