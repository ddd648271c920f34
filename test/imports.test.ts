import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { packageRoot } from '../src/package.js';

const SOURCE = join(packageRoot, 'src');
const withoutExtension = (path) => path.replace(/\.(tsx?|js)$/, '');

/** Type imports and dynamic imports count too. */
function importsOf(file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(join(SOURCE, file), 'utf8'));
  const relative = importedFiles.map(({ fileName }) => fileName).filter((name) => name.startsWith('.'));
  return [...new Set(relative.map((name) => withoutExtension(join(dirname(file), name))))];
}

function cyclesIn(graph) {
  const seen = new Set();
  const visit = (module, path) => {
    if (path.includes(module)) return [[...path.slice(path.indexOf(module)), module].join(' > ')];
    if (seen.has(module)) return [];
    seen.add(module);
    return (graph[module] ?? []).flatMap((next) => visit(next, [...path, module]));
  };
  return Object.keys(graph).flatMap((module) => visit(module, []));
}

test('no module imports itself through others', () => {
  const files = readdirSync(SOURCE, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  const graph = Object.fromEntries(files.map((file) => [withoutExtension(file), importsOf(file)]));
  expect(cyclesIn(graph)).toEqual([]);
  expect(cyclesIn({ ...graph, errors: ['main'] })).toContainEqual(expect.stringContaining('errors > main'));
});
