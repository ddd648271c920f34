// Node 20 cannot load TypeScript. Later versions use this too, so that the code means the same on all of them.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const { transformSync } = createRequire(import.meta.url)('@swc/wasm-typescript');

export function load(url, context, nextLoad) {
  if (!new URL(url).pathname.endsWith('.ts')) return nextLoad(url, context);
  const { code, map } = compile(url);
  const source = `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(map).toString('base64')}`;
  return { format: 'module', source, shortCircuit: true };
}

function compile(url) {
  const options = { mode: 'transform', filename: url, sourceMap: true, transform: { verbatimModuleSyntax: false } };
  try {
    return transformSync(readFileSync(new URL(url), 'utf8'), options);
  } catch (error) {
    throw new SyntaxError(`${url}:${error.startLine}: ${error.message}`, { cause: error });
  }
}
