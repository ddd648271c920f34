import { isInstructionPath } from '../../instructions/names.js';

const PATH = /[\w./-]+/g;
/** A file of this name could be mentioned in either arm. */
const NEUTRAL_NAME = 'notes.md';

/** A blindfold keeps the instruction files from a judge, because any trace of them would reveal the arm. */
export interface Blindfold {
  hides: (path: string) => boolean;
  mask: (text: string) => string;
}

/** If one of these texts names an instruction file, the judge needs to see such files, and nothing is hidden. */
export function blindfoldFor(asked: readonly string[]): Blindfold {
  return asked.some(namesInstructions)
    ? { hides: () => false, mask: (text) => text }
    : { hides: isInstructionPath, mask };
}

export function namesInstructions(text: string): boolean {
  return mask(text) !== text;
}

function mask(text: string): string {
  return text.replace(PATH, (word) => {
    let end = word.length;
    while (word[end - 1] === '.') end--;
    return isInstructionPath(word.slice(0, end)) ? NEUTRAL_NAME + word.slice(end) : word;
  });
}
