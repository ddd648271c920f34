export function programOf(words: readonly string[]): string {
  const path = words[0] ?? '';
  return path.slice(path.lastIndexOf('/') + 1);
}

export function isOption(word: string): boolean {
  return word.length > 1 && word.startsWith('-');
}

export function isAssignment(word: string): boolean {
  return /^[A-Za-z_]\w*=/.test(word);
}

/** The positions of a command's operands. `valued` lists the options that take the next word as their value. */
export function operandsOf(words: readonly string[], valued: readonly string[] = []): number[] {
  const positions: number[] = [];
  let optionsEnded = false;
  for (let position = 1; position < words.length; position++) {
    const word = words[position]!;
    if (optionsEnded || !isOption(word)) positions.push(position);
    else if (word === '--') optionsEnded = true;
    else if (valued.includes(word)) position++;
  }
  return positions;
}

/** One line, quoted only where a word would otherwise read as several. */
export function showWords(words: readonly string[]): string {
  return words
    .map((word) => (/^$|[\s|]/.test(word) ? `"${word.replace(/[\n\r\u2028\u2029]+/g, ' ')}"` : word))
    .join(' ');
}
