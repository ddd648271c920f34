import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { messageOf, UserError } from '../errors.js';
import { comparable } from '../instructions/locate.js';
import type { RuleLocation } from '../instructions/types.js';
import { listSuiteFiles } from '../suite/folder.js';
import { parseStandingChecks } from '../suite/standing-checks.js';
import { readYamlText } from '../suite/yaml-file.js';
import { sha256 } from '../text/hash.js';
import type { AimedJob } from './aimed-jobs.js';
import { entryText, withoutChecks } from './check-file.js';
import type { Entry } from './checks.js';

const CHECKS_HEADER = `# Drafted by "agents-bench init". Read each check beside its rule, and change or delete what does not fit.
# "init" keeps your changes. By the "drafted-rules" lines it knows not to bring back a check that you deleted.
`;
const JOBS_HEADER = `# Drafted by "agents-bench init". Every standing check is tried on the work that these requests lead to.
# A request from your own daily work tests the rules better. "init" never changes this file.
`;
const MEMORY = '# drafted-rules:';

/** Adds checks to the end of a file, in place of those with the ids `replaced`. The rest of its text stays as it is. */
export async function saveChecks(
  root: string,
  file: string,
  entries: readonly Entry[],
  replaced: readonly string[] = [],
): Promise<void> {
  const old = existsSync(join(root, file)) ? await readYamlText(root, file) : CHECKS_HEADER;
  const kept = replaced.length > 0 ? withoutChecks(old, replaced) : old;
  const fingerprints = [...new Set(entries.map(({ rule }) => fingerprintOf(rule)))].filter((one) => !old.includes(one));
  const memory = (fingerprints.join(' ').match(/\S.{1,97}(?= |$)/g) ?? [])
    .map((line) => `${MEMORY} ${line}\n`)
    .join('');
  const text = [`${kept.trimEnd()}\n`, ...entries.map(entryText), memory].filter(Boolean).join('\n');
  try {
    parseStandingChecks(text, file);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      `New checks cannot be added to this file. ${error.problem}`,
      'Give it another name, and run this again.',
      { file },
    );
  }
  await write(root, file, text);
}

export async function saveJobs(root: string, file: string, jobs: readonly AimedJob[]): Promise<void> {
  await write(root, file, [JOBS_HEADER, ...jobs.map((job) => stringify([job], { lineWidth: 0 }))].join('\n'));
}

/** Tells whether an earlier `init` drafted a check for a rule, whatever became of that check. */
export async function draftedBefore(root: string, home: string): Promise<(rule: RuleLocation) => boolean> {
  const files = await listSuiteFiles(root, home, 'check');
  const lines = (await Promise.all(files.map((file) => readYamlText(root, file)))).flatMap((text) => text.split('\n'));
  const known = new Set(lines.filter((line) => line.startsWith(MEMORY)).flatMap((line) => line.split(/\s+/)));
  return (rule) => known.has(fingerprintOf(rule));
}

async function write(root: string, file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(join(root, file)), { recursive: true });
    await writeFile(join(root, file), text);
  } catch (error) {
    throw new UserError(`Cannot write this file: ${messageOf(error)}`, 'Make its folder writable.', { file });
  }
}

function fingerprintOf({ text }: RuleLocation): string {
  return sha256(comparable(text)).slice(0, 8);
}
