/** `RegExp.escape`, which Node 20 lacks. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** One word to a POSIX shell, whatever it holds. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A gitignore pattern for this one path, given from the root. */
export function ignorePatternOf(path: string): string {
  return `/${path.replace(/[\\*?[ ]/g, '\\$&')}`;
}
