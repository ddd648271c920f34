import stripJsonComments from 'strip-json-comments';

/**
 * Also accepts trailing commas and an empty file. The error gives only a position, because the parser's own message can
 * quote an API key from the file.
 */
export function parseJsonWithComments(text: string): unknown {
  try {
    return JSON.parse(stripJsonComments(text, { trailingCommas: true }).trim() || '{}');
  } catch (error) {
    throw new SyntaxError(`Invalid JSON${/ at position \d+/.exec(String(error))?.[0] ?? ''}`, { cause: error });
  }
}
