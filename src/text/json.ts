/** Formats indented JSON. CI runners treat `##[` anywhere in their log as a command, so it is escaped. */
export function jsonText(document: unknown): string {
  return `${JSON.stringify(document, null, 2).replace(/#(?=#\w*\[)/g, '\\u0023')}\n`;
}
