import { UserError } from '../errors.js';
import { configSchema } from './config-schema.js';
import { listYamlFiles, SUITE_FOLDER } from './folder.js';
import type { Config } from './types.js';
import { readYamlFile } from './yaml-file.js';

/** The repo's config, with defaults filled in. The file is optional. */
export async function loadConfig(root: string): Promise<Config> {
  const [file, second] = (await listYamlFiles(root, SUITE_FOLDER)).filter((path) => /\/config\.ya?ml$/i.test(path));
  if (second) throw new UserError(`There is also a config in ${file}.`, 'Merge the two into one.', { file: second });
  return file ? readYamlFile(root, file, configSchema) : configSchema.parse({});
}
