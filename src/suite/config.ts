import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { UserError } from '../errors.js';
import { isInstructionPath } from '../instructions/names.js';
import { configSchema } from './config-schema.js';
import { listYamlFiles, SUITE_FOLDER } from './folder.js';
import type { Config } from './types.js';
import { readYamlFile } from './yaml-file.js';

/** Loads the repo's config, with defaults filled in. The file is optional. */
export async function loadConfig(root: string, home = '.'): Promise<Config> {
  const [file, second] = (await listYamlFiles(root, join(home, SUITE_FOLDER))).filter((path) =>
    /\/config\.ya?ml$/i.test(path),
  );
  if (second) throw new UserError(`There is also a config in ${file}.`, 'Merge the two into one.', { file: second });
  const config = file ? await readYamlFile(root, file, configSchema) : configSchema.parse({});
  for (const agent of home === '.' ? [] : Object.values(config.agents)) {
    agent.command &&= commandFromRoot(agent.command, root, home);
  }
  return config;
}

/** In a package's suite, an agent's command may name files from that package. Instruction files are left as typed. */
function commandFromRoot(words: string[], root: string, home: string): string[] {
  return words.map((word, index) => {
    const path = join(home, word);
    const mayBeFile = !isAbsolute(word) && (index > 0 || word.includes('/')) && !isInstructionPath(path);
    return mayBeFile && existsSync(join(root, path)) && statSync(join(root, path)).isFile() ? path : word;
  });
}
