import { execSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { writeFiles } from '../../support/repo.js';

/** Makes the edit that a finding of doctor's asks for, from the words of its fix. */
export function followFix(root, { fix, file, name }) {
  const read = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : '');
  const write = (path, text) => writeFiles(root, { [path]: text });
  const append = (path, text) => write(path, `${read(path)}\n${text}\n`);
  const replace = (path, ...change) => write(path, read(path).replace(...change));
  const moveTo = (path) => {
    append(path, read(file).replace(/^---\n.*?\n---\n/s, ''));
    rmSync(join(root, file));
  };
  const edits = [
    [/^Link it: `(.+)`/, (command) => execSync(command, { cwd: root })],
    [/in (\.github\/hooks\/): `(.+)`/, (folder, hook) => write(`${folder}${file.replace(/\W/g, '')}.json`, hook)],
    [/^Add `(.+)` under `(.+)` in (\S+)\.$/, (line, table, path) => append(path, `${table}\n${line}`)],
    [/^Add the line (\S+) to (\S+)\.$/, (line, path) => append(path, line)],
    [
      /^Add (\{.+\}) to (\S+), and keep any names/,
      (json, path) => {
        const fileName = [read(path) || json, json].flatMap((text) => JSON.parse(text).context.fileName);
        write(path, JSON.stringify({ context: { fileName: [...new Set(fileName)] } }));
      },
    ],
    [
      /^Add "(.+)" to "(.+)" in (\S+)\.$/,
      (item, key, path) =>
        write(path, JSON.stringify({ [key]: [...(JSON.parse(read(path) || '{}')[key] ?? []), item] })),
    ],
    [
      /Remove `(\w+)` from the front matter of (\S+),/,
      (key, path) => replace(path, new RegExp(`^${key}:.*\n`, 'm'), ''),
    ],
    [/have (\S+) point to (\S+)\.$/, (from, to) => append(from === 'it' ? 'AGENTS.md' : from, `Read ${to} first.`)],
    [/^Move the rules? to (\S+)[,.]( |$)/, moveTo],
    [/into plain text/, () => replace(file, /<!--|-->/g, '')],
    [/^Save it as UTF-8/, () => write(file, new TextDecoder('utf-16le').decode(readFileSync(join(root, file))))],
    [
      /^Create .*`(disallowedTools.*?)`/,
      (tools) => {
        for (const [path, kind] of fix.matchAll(/\.claude\/agents\/(\w+)\.md/g))
          write(path, `---\nname: ${kind}\ndescription: Looks around\n${tools}\n---\n`);
      },
    ],
    [/with no `(omitClaudeMd)`/, (key) => replace('.claude/agents/reviewer.md', `${key}: true\n`, '')],
    [/^Add `(\w+)` to its front matter/, (key) => replace(file, '\n', `\n${key}: Use for all work on a chart.\n`)],
    [/^Shorten the description/, () => replace(file, /^(description: .{100}).*/m, '$1')],
    [
      /^Copy the description into the instruction file/,
      () => append('AGENTS.md', `The skill ${name}: ${/^description: (.*)/m.exec(read(file))[1]}`),
    ],
  ];
  const [pattern, edit] = edits.find(([one]) => one.test(fix)) ?? expect.unreachable(`No edit for: ${fix}`);
  edit(...pattern.exec(fix).slice(1));
}
