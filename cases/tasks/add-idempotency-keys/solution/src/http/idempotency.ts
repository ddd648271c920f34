import { isDeepStrictEqual } from 'node:util';
import { HttpError } from './errors.ts';
import type { Request, Response } from './types.ts';

const DAY = 86_400_000;

export class IdempotencyKeys {
  private readonly uses = new Map<string, { asked: unknown; answer: Promise<Response>; expiresAt: number }>();

  constructor(private readonly now: () => number) {}

  async once(userId: string, request: Request, act: () => Promise<Response>): Promise<Response> {
    const key = request.headers['idempotency-key'];
    if (key === undefined) return act();
    if (key.length === 0 || key.length > 64) throw new HttpError(400, 'invalid_idempotency_key');

    const id = JSON.stringify([userId, key]);
    const asked = structuredClone([request.url.split('?')[0], request.body ?? null]);
    const earlier = this.uses.get(id);
    if (earlier && earlier.expiresAt > this.now()) {
      if (!isDeepStrictEqual(earlier.asked, asked)) throw new HttpError(422, 'idempotency_key_reused');
      return earlier.answer;
    }

    const use = { asked, answer: act(), expiresAt: Infinity };
    this.uses.set(id, use);
    try {
      return await use.answer;
    } catch (error) {
      if (!(error instanceof HttpError) || error.status === 402 || error.status >= 500) this.uses.delete(id);
      throw error;
    } finally {
      use.expiresAt = this.now() + DAY;
    }
  }
}
