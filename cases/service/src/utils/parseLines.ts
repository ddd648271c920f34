import { HttpError } from '../http/errors.ts';

export interface Line {
  productId: string;
  quantity: number;
}

export function parseLines(body: unknown): Line[] {
  const lines = (body as { lines?: unknown } | null | undefined)?.lines;
  if (!Array.isArray(lines) || lines.length === 0 || !lines.every(isLine)) throw new HttpError(400, 'invalid_lines');
  return lines.map(({ productId, quantity }) => ({ productId, quantity }));
}

function isLine(value: unknown): value is Line {
  const { productId, quantity } = (value ?? {}) as Partial<Line>;
  return typeof productId === 'string' && Number.isSafeInteger(quantity) && quantity! > 0;
}
