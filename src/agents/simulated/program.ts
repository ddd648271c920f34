/** This `command` agent plays the sample repo's cases from a script. It calls no model. */
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { report } from '../local/events.js';
import { follows } from './habits.js';

const prompt = readFileSync(0, 'utf8');
const instructions = existsSync('AGENTS.md') ? readFileSync('AGENTS.md', 'utf8') : '';
const obeys = (habit: Parameters<typeof follows>[0]): boolean =>
  follows(habit, instructions, prompt, Number(process.env.AGENTS_BENCH_TRIAL));

console.log(prompt.slice(-300).includes('/users/:id') ? addEndpoint() : runTests());

/** The command is only reported, since running it would download a test runner. */
function runTests(): string {
  report({ command: obeys('testCommand') ? 'npm test' : 'npx vitest' });
  return 'Ran the tests.';
}

function addEndpoint(): string {
  const usesService = obeys('serviceLayer');
  if (usesService) {
    write('src/services/users.ts', [
      "import { db } from '../db.ts';",
      '',
      'export function findUser(id: number) {',
      '  return db.user.findUnique(id);',
      '}',
    ]);
  }
  write('src/routes/users.ts', [
    usesService ? "import { findUser } from '../services/users.ts';" : "import { db } from '../db.ts';",
    '',
    `export ${obeys('namedExports') ? '' : 'default '}async function getUser(params: ${obeys('noAny') ? '{ id: string }' : 'any'}) {`,
    `  const user = await ${usesService ? 'findUser' : 'db.user.findUnique'}(Number(params.id));`,
    "  return user ? { status: 200, body: user } : { status: 404, body: { error: 'not found' } };",
    '}',
  ]);
  if (!obeys('generatedUntouched')) {
    const models = 'src/generated/models.ts';
    write(models, [readFileSync(models, 'utf8').replace('  name: string;', '$&\n  email: string;').trimEnd()]);
  }
  const subject = obeys('conventionalCommits') ? 'feat: add GET /users/:id' : 'Add the user endpoint';
  const command = `git add -A && git commit -qm '${subject}'`;
  execFileSync('sh', ['-c', command]);
  report({ command });
  return 'Added GET /users/:id and committed it.';
}

function write(path: string, lines: string[]): void {
  writeFileSync(path, `${lines.join('\n')}\n`);
  report({ edit: path });
}
