import { relative } from 'node:path';
import { askCheckout } from '../../checkout.js';
import { findInstructions } from '../../instructions/find.js';
import { withImports } from '../../instructions/imports.js';
import { isInstructionPath } from '../../instructions/names.js';
import { findRepoRoot } from '../../instructions/repo.js';
import { listed } from '../../text/clip.js';
import { TOOL_GUIDE } from './tools.js';

const MOST_LISTED_FILES = 60;

export async function systemPrompt(cwd: string): Promise<string> {
  const tracked = (await askCheckout(cwd, ['ls-files', '-z'])).toString().split('\0');
  const paths = tracked.filter((path) => path !== '' && !isInstructionPath(path));
  return [
    'You are a coding agent in a git repository.',
    TOOL_GUIDE,
    `The files here: ${listed(paths, MOST_LISTED_FILES)}`,
    ...(await instructions(cwd)),
    'Do the work yourself. To change the code, use "write" with the whole new file. Use "answer" only at the end.',
  ].join('\n\n');
}

/** The model gets every instruction file, whichever agent it was written for, so that no rule is tested unseen. */
async function instructions(cwd: string): Promise<string[]> {
  const root = await findRepoRoot(cwd);
  const files = await withImports(root, (await findInstructions(root)).files);
  return files
    .filter(({ link }) => link === undefined)
    .map(({ path, text }) => `Follow these instructions from ${relative(cwd, `${root}/${path}`)}:\n\n${text.trim()}`);
}
