/** Skips lines that are not JSON objects, because programs print other things too and may stop mid-line. */
export function parseJsonLines<Line>(text: string): Line[] {
  return text.split('\n').flatMap((line) => {
    try {
      return line.trimStart().startsWith('{') ? [JSON.parse(line) as Line] : [];
    } catch {
      return [];
    }
  });
}

/** Returns undefined unless the text is one whole JSON object. */
export function parseJsonObject<Parsed>(text: string): Parsed | undefined {
  return parseJsonLines<Parsed>(text.replaceAll('\n', ' '))[0];
}

export function toJsonLines(lines: readonly unknown[]): string {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}
