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

/** Tells whether a list that is separated by spaces holds this word. */
export function isListed(word: string, list: string | undefined): boolean {
  return list !== undefined && ` ${list} `.includes(` ${word} `) && !word.includes(' ');
}

/** Joins the words into one line, and quotes only those that would otherwise read as several. */
export function showWords(words: readonly string[]): string {
  return words
    .map((word) => (/^$|[\s|]/.test(word) ? `"${word.replace(/[\n\r\u2028\u2029]+/g, ' ')}"` : word))
    .join(' ');
}
