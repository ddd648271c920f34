import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, UserError } from '../errors.js';
import { comparable } from '../instructions/locate.js';
import type { RuleLocation } from '../instructions/types.js';
import { listYamlFiles } from '../suite/folder.js';
import { readYamlText } from '../suite/yaml-file.js';
import { sha256 } from '../text/hash.js';

const HEADER = `# Drafted by "agents-bench init". Nobody has reviewed these cases: read each check beside its rule,
# and change or delete what does not fit. A prompt from your own daily work tests a rule better than
# a general one. "init" never changes this file.
`;
const MEMORY = '# drafted-rules:';

/** Writes a new file, so that no edit of the user's can be lost. Returns its path. */
export async function saveDrafts(
  root: string,
  folder: string,
  cases: string,
  rules: readonly RuleLocation[],
): Promise<string> {
  const fingerprints = [...new Set(rules.map(fingerprintOf))].join(' ').match(/\S.{1,97}(?= |$)/g)!;
  const footer = [
    '# By these lines "init" knows not to bring back a check that you deleted.',
    ...fingerprints.map((line) => `${MEMORY} ${line}`),
  ];
  const taken = new Set(await listYamlFiles(root, folder));
  let file = `${folder}/drafted.yaml`;
  for (let number = 2; taken.has(file); number++) file = `${folder}/drafted-${number}.yaml`;
  try {
    await mkdir(join(root, folder), { recursive: true });
    await writeFile(join(root, file), `${HEADER}\n${cases}\n${footer.join('\n')}\n`, { flag: 'wx' });
  } catch (error) {
    throw new UserError(`Cannot write this file: ${messageOf(error)}`, 'Make its folder writable.', { file });
  }
  return file;
}

/** Tells whether an earlier `init` drafted a check for a rule, whatever became of that check. */
export async function draftedBefore(root: string, folder: string): Promise<(rule: RuleLocation) => boolean> {
  const files = await listYamlFiles(root, folder, { recursive: true });
  const lines = (await Promise.all(files.map((file) => readYamlText(root, file)))).flatMap((text) => text.split('\n'));
  const known = new Set(lines.filter((line) => line.startsWith(MEMORY)).flatMap((line) => line.split(/\s+/)));
  return (rule) => known.has(fingerprintOf(rule));
}

function fingerprintOf({ text }: RuleLocation): string {
  return sha256(comparable(text)).slice(0, 8);
}
