// What the real CLIs printed and stored in one call to the stand-in model, without their vendors' prompts.
// To record them again: RECORD_FIXTURES=1 npm run test:real -- evidence
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sqlite from 'node-sqlite3-wasm';

export const recordingOf = (agent) => fileURLToPath(new URL(`fixtures/busy-${agent}`, import.meta.url));

const PROMPTS =
  /^(api-request.*|prompt_snapshot|skill_listing|agent_listing_delta|deferred_tools_delta|additional_tools|system\.message|session\.(skills|tools|mcp).*|model\..*|.*_delta)$/;
const DATABASE = '.local/share/opencode/opencode.db';

export function storeRecording(agent, { home, stdout, root }) {
  const folder = recordingOf(agent);
  rmSync(folder, { recursive: true, force: true });
  const store = (path, text) => {
    const file = join(
      folder,
      path.replaceAll(root.replaceAll('/', '-'), '-workspace').replace(/bench-test-\w+/i, 'workspace'),
    );
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      withoutPrompts(text).replaceAll(root, '/workspace').replaceAll(root.replaceAll('/', '-'), '-workspace'),
    );
  };
  store('stdout.jsonl', stdout);
  for (const path of readdirSync(home, { recursive: true }).filter((path) => path.endsWith('.jsonl'))) {
    store(join('home', path), readFileSync(join(home, path), 'utf8'));
  }
  if (agent === 'opencode') storeDatabase(join(home, DATABASE), join(folder, 'home', DATABASE), root);
}

function withoutPrompts(text) {
  const shorten = (key, value) =>
    ['base_instructions', 'rendered'].includes(key)
      ? undefined
      : typeof value === 'string' && value.length > 600
        ? `${value.slice(0, 40)}…`
        : value;
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .filter(
      ({ type, attachment, payload }) => ![type, attachment?.type, payload?.type].some((name) => PROMPTS.test(name)),
    )
    .map((record) => `${JSON.stringify(record, shorten)}\n`)
    .join('');
}

function storeDatabase(source, target, root) {
  const database = new sqlite.Database(source);
  database.exec('pragma locking_mode = exclusive; pragma foreign_keys = off');
  for (const { name } of database.all("select name from sqlite_master where type = 'table'")) {
    if (!['session', 'message', 'part'].includes(name)) database.exec(`drop table "${name}"`);
  }
  for (const [table, column] of Object.entries({ session: 'directory', message: 'data', part: 'data' })) {
    database.run(`update ${table} set ${column} = replace(${column}, ?, '/workspace')`, [root]);
  }
  database.exec('vacuum');
  database.close();
  cpSync(source, target);
}
