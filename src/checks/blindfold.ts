import { isInstructionPath } from '../instructions/names.js';

const PATH = /[\w./-]+/g;
/** Whatever is said of it could be said in either arm. */
const NEUTRAL_NAME = 'notes.md';

/** Keeps the instruction files from a judge, since any trace of them tells the arm. */
export interface Blindfold {
  hides: (path: string) => boolean;
  mask: (text: string) => string;
}

/** Where the prompt or a question names an instruction file, that file is what the work is about, and all is shown. */
export function blindfoldFor(asked: readonly string[]): Blindfold {
  const isSubject = asked.some((text) => mask(text) !== text);
  return isSubject ? { hides: () => false, mask: (text) => text } : { hides: isInstructionPath, mask };
}

function mask(text: string): string {
  return text.replace(PATH, (word) => {
    let end = word.length;
    while (word[end - 1] === '.') end--;
    return isInstructionPath(word.slice(0, end)) ? NEUTRAL_NAME + word.slice(end) : word;
  });
}
