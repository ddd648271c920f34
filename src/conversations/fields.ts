import { z } from 'zod';

/** Reads an ISO time as milliseconds since 1970. */
export const isoTime = z.string().transform(Date.parse).pipe(z.number());

const part = z
  .object({ type: z.string().optional(), text: z.string().optional() })
  .refine(({ type = '', text }) => text !== undefined || !/text$/i.test(type), { path: ['text'] });

/** Reads text from a string, or from a list of parts of which only some hold text. */
export const text = z
  .union([z.string(), z.array(part)])
  .transform((content) =>
    typeof content === 'string' ? content : content.flatMap((part) => part.text ?? []).join('\n'),
  );

export const count = z
  .number()
  .nullish()
  .transform((amount) => amount ?? 0);

/** Returns the number that a pattern's first group finds in a tool's output. */
export function numberIn(output: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(output)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Returns undefined for damaged JSON. The parser's own error quotes the text, which may hold secrets. */
export function parseJson<Value>(json: string): Value | undefined {
  try {
    return JSON.parse(json) as Value;
  } catch {
    return undefined;
  }
}
