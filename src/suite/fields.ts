import * as z from 'zod';
import { parseShare, SHARE_HINT } from './share.js';

export const text = z
  .string()
  .regex(/\S/, 'This value is empty.\nGive it some text. If that starts with "#", quote it.');

export const share = z.union([z.number(), z.string()]).transform((typed, context) => {
  return parseShare(typed) ?? refuse(context, `"${typed}" is not a share.`, SHARE_HINT);
});

/** Accepts `80` or `80%`. A bare number up to 1 was surely meant as a share. */
export const percent = z.union([z.number(), z.string()]).transform((typed, context) => {
  const parsed = parseShare(`${String(typed).replace(/%\s*$/, '')}%`);
  const isShare = parsed !== undefined && parsed > 0 && parsed <= 0.01 && !String(typed).includes('%');
  if (parsed !== undefined && !isShare) return Number((parsed * 100).toPrecision(12));
  return refuse(context, `"${typed}" is not a clear percentage.`, 'Write one up to 100, such as 80 or 80%.');
});

/** Accepts a list, or a single value in place of one. */
export function oneOrMany<Item extends z.ZodType>(item: Item, atLeast = 1): z.ZodType<z.output<Item>[]> {
  return z.union([item, z.array(item).min(atLeast)]).transform((value) => [value].flat() as z.output<Item>[]);
}

/** Only the JSON Schema uses this. The loader has its own, clearer messages. */
export function exactlyOneOf(...keys: string[]): Record<string, unknown> {
  return { oneOf: keys.map((key) => ({ required: [key] })) };
}

export function refuse(context: z.RefinementCtx, problem: string, nextStep: string, ...path: PropertyKey[]): never {
  context.addIssue({ code: 'custom', message: `${problem}\n${nextStep}`, path });
  return z.NEVER;
}

/** Loaded values are plain JSON, which has no `undefined`. */
export function withoutUndefined<Value extends object>(value: Value): Value {
  return Object.fromEntries(Object.entries(value).filter(([, entry]) => entry !== undefined)) as Value;
}
