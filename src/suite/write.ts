import { chmodSync, existsSync, mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, UserError } from '../errors.js';
import { replaceFile } from '../replace-file.js';
import { encodeLike } from '../text/decode.js';

/** Writes a YAML file unless `parse` refuses it. An existing file keeps its encoding and its line ends. */
export function writeIfLoadable(
  root: string,
  file: string,
  text: string,
  parse: (text: string, file: string) => unknown,
): void {
  try {
    parse(text, file);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const problem = `Nothing can be added to this file. ${error.problem}`;
    throw new UserError(problem, 'Give it another name, and run this again.', { file });
  }
  const path = join(root, file);
  writeToRepo(root, file, existsSync(path) ? encodeLike(readFileSync(path), text) : text);
}

/** Writes a file of the user's in one step, so that a full disk cannot lose it. Its mode and any link to it stay. */
export function writeToRepo(root: string, file: string, content: string | Buffer): void {
  const path = join(root, file);
  try {
    mkdirSync(dirname(path), { recursive: true });
    const mode = statSync(path, { throwIfNoEntry: false })?.mode;
    replaceFile(mode === undefined ? path : realpathSync(path), content);
    if (mode !== undefined) chmodSync(path, mode);
  } catch (error) {
    if (error instanceof UserError) throw new UserError(error.problem, error.nextStep, { file });
    throw new UserError(`Cannot write this file: ${messageOf(error)}`, 'Make its folder writable.', { file });
  }
}
