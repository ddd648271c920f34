/** An import is replaced by its file and a comment may be dropped; a rule's lines and cells need not be neighbours. */
const CHANGES_ON_THE_WAY = /\n|\||(?<!\w)@\S+|<!--.*?-->/;

/** The text of the requests that a model received. */
export class Received {
  private readonly letters: string;
  private readonly lines: Set<string>;

  constructor(text: string) {
    this.letters = lettersOf(text);
    this.lines = new Set(text.split('\n').map((line) => line.trim()));
  }

  /** Whether all of a passage is there, whatever its wraps, marks and case. */
  holds(passage: string): boolean {
    return piecesOf(passage).every((piece) => this.letters.includes(piece));
  }

  holdsLine(line: string): boolean {
    return this.lines.has(line.trim());
  }
}

/** Whether a passage is too long to be in a request by chance, as part of a path or a commit subject. */
export function isTelling(passage: string): boolean {
  return piecesOf(passage).join('').length >= 20;
}

/** What must be found of a passage. */
export function piecesOf(passage: string): string[] {
  return passage.split(CHANGES_ON_THE_WAY).map(lettersOf).filter(Boolean);
}

/** The zero bytes of a file in UTF-16 stay, as they do for the model. */
function lettersOf(text: string): string {
  return text
    .replace(/^[ \t>]*\d+[.)] /gm, '')
    .replace(/(?!\0)[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}
