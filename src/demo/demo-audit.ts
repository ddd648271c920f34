import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runAudit } from '../modes/audit/run.js';
import type { RunContext } from '../pipeline/context.js';
import { commitAsRepo } from '../workspace/git.js';
import { withScratch } from '../workspace/scratch.js';

const DAY_MS = 86_400_000;
const RULES_AGE_DAYS = 20;

type Call = [tool: string, input: object];

const write = (path: string, content: string): Call => ['Write', { file_path: path, content }];
const bash = (command: string): Call => ['Bash', { command }];
const commit = (subject: string): Call[] => [bash('npm test'), bash(`git commit -am "${subject}"`)];

/** Made-up work on the sample repo: how many days ago it was, the request, and what the agent did. */
const CONVERSATIONS: [days: number, request: string, calls: Call[]][] = [
  [
    26,
    'Add a search for books.',
    [write('src/services/search.ts', 'export const search = (query: any) => [query];\n'), ...commit('Add search')],
  ],
  [
    23,
    'Count the loans.',
    [write('src/services/loans.ts', 'export default function count() {}\n'), ...commit('Count loans')],
  ],
  [
    15,
    'List the authors.',
    [write('src/services/authors.ts', 'export const authors = (): string[] => [];\n'), ...commit('feat: list authors')],
  ],
  [
    11,
    'Import books from a feed.',
    [
      write('src/services/feed.ts', 'export const parse = (feed: any) => feed.items;\n'),
      ...commit('feat: import a feed'),
    ],
  ],
  [
    8,
    'Books need an ISBN.',
    [write('src/generated/models.ts', 'export interface Book {\n  isbn: string;\n}\n'), ...commit('feat: add an ISBN')],
  ],
  [
    4,
    'Sort the shelves by name.',
    [
      write('src/services/shelves.ts', 'export const sort = (names: string[]) => names.toSorted();\n'),
      ...commit('feat: sort shelves'),
    ],
  ],
  [
    1,
    'Log slow requests.',
    [write('src/services/log.ts', 'export function log(entry: any): void {}\n'), ...commit('Log slow requests')],
  ],
];

/** Audits made-up conversations about a copy of the sample repo. It reads none of the user's. */
export function auditDemo(context: RunContext): Promise<number> {
  return withScratch(context.project.root, async (folder) => {
    const [root, conversations] = [join(folder, 'bookshelf'), join(folder, 'conversations')];
    cpSync(context.project.root, root, { recursive: true });
    await commitAsRepo(root, 'chore: start', new Date(Date.now() - RULES_AGE_DAYS * DAY_MS).toISOString());
    mkdirSync(conversations);
    for (const [index, conversation] of CONVERSATIONS.entries())
      writeFileSync(join(conversations, `${index}.jsonl`), inClaudeFormat(`demo-${index + 1}`, root, conversation));
    return runAudit({ conversations, simulated: true }, { ...context, project: { ...context.project, root } });
  });
}

function inClaudeFormat(
  sessionId: string,
  cwd: string,
  [days, request, calls]: (typeof CONVERSATIONS)[number],
): string {
  const reply = (index: number, block: object): object => ({
    type: 'assistant',
    message: { id: `${sessionId}/${index}`, model: 'simulated', content: [block], usage: {} },
  });
  const records = [
    { type: 'user', message: { content: request } },
    ...calls.flatMap(([name, input], index) => [
      reply(index, { type: 'tool_use', id: `${sessionId}/${index}`, name, input }),
      { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: `${sessionId}/${index}` }] } },
    ]),
    reply(calls.length, { type: 'text', text: 'Done.' }),
  ];
  const start = Date.now() - days * DAY_MS;
  return records
    .map((record, index) => ({
      ...record,
      sessionId,
      cwd,
      uuid: `${sessionId}:${index}`,
      timestamp: new Date(start + 1000 * index),
    }))
    .map((record) => `${JSON.stringify(record)}\n`)
    .join('');
}
