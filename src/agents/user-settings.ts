import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { messageOf, UserError } from '../errors.js';
import { entriesOf } from '../folder-entries.js';
import { decodeText } from '../text/decode.js';
import { parseJsonWithComments } from '../text/json-with-comments.js';

/** Reads an agent CLI's own settings file, in TOML or JSON with comments. A missing file gives no settings. */
export function readSettings<Settings extends object>(file: string): Partial<Settings> {
  return existsSync(file) ? parseSettings(decodeText(readFileSync(file)), file) : {};
}

/** Reads the matching files of one of the user's folders, keyed by where they go in a trial's HOME. */
export function copiesOf(folder: string, name: RegExp, target: string): Record<string, string> {
  const files = entriesOf(folder).filter((entry) => name.test(entry.name) && existsSync(join(folder, entry.name)));
  return Object.fromEntries(files.map(({ name }) => [join(target, name), readFileSync(join(folder, name), 'utf8')]));
}

export function settingsMatching(settings: object, name: RegExp): Record<string, unknown> {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => name.test(key)));
}

export function parseSettings<Settings extends object>(text: string, file: string): Partial<Settings> {
  try {
    if (file.endsWith('.toml')) return parseToml(text) as Partial<Settings>;
    return (parseJsonWithComments(text) ?? {}) as Partial<Settings>;
  } catch (error) {
    // A parser's message can quote the file, keys and all.
    const place = /position \d+|line \d+/.exec(messageOf(error))?.[0];
    throw new UserError(`The agent's settings cannot be parsed${place ? ` at ${place}` : ''}.`, 'Mend the file.', {
      file,
    });
  }
}
