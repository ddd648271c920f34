/** Node 20 lacks `RegExp.escape`. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Quotes any text as a single word for a POSIX shell. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** Returns a gitignore pattern that matches only this path, which is relative to the repo root. */
export function ignorePatternOf(path: string): string {
  return `/${path.replace(/[\\*?[ ]/g, '\\$&')}`;
}
