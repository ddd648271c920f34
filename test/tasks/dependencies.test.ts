import { expect, it } from 'vitest';
import { needsInstall, newDependencies } from '../../src/tasks/dependencies/changes.js';

const json = JSON.stringify;

it.each([
  [
    'package.json',
    json({ dependencies: { a: '1' } }),
    json({ devDependencies: { a: '2', b: '1' }, scripts: { c: '1' } }),
    ['b'],
  ],
  [
    'package.json',
    json({ dependencies: { a: '1' } }),
    json({ dependencies: { a: 'npm:@x/b@1', c: 'workspace:*' } }),
    ['@x/b'],
  ],
  ['web/package.json', undefined, json({ optionalDependencies: { a: '1' } }), ['a']],
  ['package.json', json({ dependencies: { a: '1' } }), undefined, []],
  ['requirements-dev.txt', 'Py_Yaml==1\n', '# flask\n-r base.txt\npy-yaml>=2 # why\nrequests[socks]\n', ['requests']],
  [
    'pyproject.toml',
    '[project]\ndependencies=["a"]',
    '[project]\ndependencies=["a>1"]\n[dependency-groups]\ndev=["b"]',
    ['b'],
  ],
  ['pyproject.toml', '', '[tool.poetry.group.dev.dependencies]\nb="1"', ['b']],
  ['Cargo.toml', '[dependencies]\na="1"', '[dependencies]\na="2"\n[target.x.dev-dependencies.b]\nversion="1"', ['b']],
  [
    'go.mod',
    'module x.org/m\nrequire x.org/a v1.0.0\n',
    'module x.org/m\ngo 1.22\nrequire (\n\tx.org/a v1.1.0\n\tx.org/b v1.0.0\n)\n',
    ['x.org/b'],
  ],
  ['Gemfile', "gem 'a'\n", "gem 'a', '2'\n# gem 'c'\n  gem \"b\"\n", ['b']],
])('finds what is new in %s (%#)', (path, before, after, expected) => {
  expect(newDependencies([{ path, before, after }])).toEqual(expected);
});

it('takes a move between manifests for nothing new', () => {
  const declared = json({ dependencies: { a: '1' } });
  const edits = [
    { path: 'package.json', before: declared, after: '{}' },
    { path: 'web/package.json', after: declared },
  ];
  expect(newDependencies(edits)).toEqual([]);
});

it('installs for another version, and not for another script', () => {
  const before = json({ dependencies: { a: '1' } });
  expect(needsInstall({ path: 'package.json', before, after: json({ dependencies: { a: '2' } }) })).toBe(true);
  expect(needsInstall({ path: 'package.json', before, after: json({ dependencies: { a: '1' }, scripts: {} }) })).toBe(
    false,
  );
});
