import stripJsonComments from 'strip-json-comments';

/** Trailing commas and an empty file pass too. The error names only a place: the parser's own can quote a key. */
export function parseJsonWithComments(text: string): unknown {
  try {
    return JSON.parse(stripJsonComments(text, { trailingCommas: true }).trim() || '{}');
  } catch (error) {
    throw new SyntaxError(`Invalid JSON${/ at position \d+/.exec(String(error))?.[0] ?? ''}`, { cause: error });
  }
}
