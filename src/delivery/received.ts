/**
 * A passage is split here, and each piece is looked for by itself. Agents replace an `@` import by its file and may
 * drop a comment, and a rule's lines and table cells need not be next to each other.
 */
const PIECE_BOUNDARY = /\n|\||(?<!\w)@\S+|<!--.*?-->/;

/** The text of the requests that a model received. */
export class Received {
  private readonly letters: string;
  private readonly lines: Set<string>;

  private withListNumbers: string | undefined;

  constructor(private readonly text: string) {
    this.letters = lettersOf(text);
    this.lines = new Set(text.split('\n').map((line) => line.trim()));
  }

  /** Tells whether the whole passage is there, ignoring line wraps, Markdown syntax and case. */
  holds(passage: string): boolean {
    if (piecesOf(passage).every((piece) => this.letters.includes(piece))) return true;
    // Markdown joins a list to the paragraph before it unless it starts at 1, which puts its numbers inside a rule's line.
    if (!/\d[.)] /.test(passage)) return false;
    const letters = (this.withListNumbers ??= onlyLetters(this.text));
    return passage.split(PIECE_BOUNDARY).every((piece) => letters.includes(onlyLetters(piece)));
  }

  holdsLine(line: string): boolean {
    return this.lines.has(line.trim());
  }

  hasLineStarting(start: string): boolean {
    return [...this.lines].some((line) => line.startsWith(start));
  }
}

/** Tells whether a passage is too long to appear in a request by chance, such as in a path or a commit subject. */
export function isDistinctive(passage: string): boolean {
  return piecesOf(passage).join('').length >= 20;
}

/** Returns the pieces of a passage that must all be found in a request. */
export function piecesOf(passage: string): string[] {
  return passage.split(PIECE_BOUNDARY).map(lettersOf).filter(Boolean);
}

function lettersOf(text: string): string {
  return onlyLetters(text.replace(/^[ \t>]*\d+[.)] /gm, ''));
}

/** Zero bytes are kept, because a model gets them too when a file is in UTF-16, and the rule is then garbled. */
function onlyLetters(text: string): string {
  return text.replace(/(?!\0)[^\p{L}\p{N}]/gu, '').toLowerCase();
}
