import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { comparable } from '../instructions/locate.js';
import type { RuleLocation } from '../instructions/types.js';
import { listSuiteFiles } from '../suite/folder.js';
import { parseStandingChecks } from '../suite/standing-checks.js';
import { writeIfLoadable } from '../suite/write.js';
import { readYamlText } from '../suite/yaml-file.js';
import { sha256 } from '../text/hash.js';
import { entryText, withoutChecks } from './check-file.js';
import type { Entry } from './checks.js';

const CHECKS_HEADER = `# Drafted by "agents-bench init". Read each check beside its rule, and change or delete what does not fit.
# "init" keeps your changes. By the "drafted-rules" lines it knows not to bring back a check that you deleted.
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
  const text = [`${kept.trimEnd()}\n`, ...entries.map(entryText), memoryOf(fingerprints, MEMORY)];
  writeIfLoadable(root, file, text.filter(Boolean).join('\n'), parseStandingChecks);
}

/** Returns the comment lines by which a later run knows what was drafted. */
export function memoryOf(marks: readonly string[], label: string): string {
  return (marks.join(' ').match(/\S.{1,97}(?= |$)/g) ?? []).map((line) => `${label} ${line}\n`).join('');
}

export function marksIn(text: string, label: string): Set<string> {
  const lines = text.split('\n').filter((line) => line.startsWith(label));
  return new Set(lines.flatMap((line) => line.split(/\s+/)));
}

/** Tells whether an earlier `init` drafted a check for a rule, whatever became of that check. */
export async function draftedBefore(root: string, home: string): Promise<(rule: RuleLocation) => boolean> {
  const files = await listSuiteFiles(root, home, 'check');
  const known = marksIn((await Promise.all(files.map((file) => readYamlText(root, file)))).join('\n'), MEMORY);
  return (rule) => known.has(fingerprintOf(rule));
}

function fingerprintOf({ text }: RuleLocation): string {
  return sha256(comparable(text)).slice(0, 8);
}
