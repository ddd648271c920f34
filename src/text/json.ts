/** A document for people and programs alike. CI runners obey `##[` anywhere in their log, so it is escaped. */
export function jsonText(document: unknown): string {
  return `${JSON.stringify(document, null, 2).replace(/#(?=#\w*\[)/g, '\\u0023')}\n`;
}
