import { createApp } from '../../src/app.ts';
import type { PaymentGateway } from '../../src/services/payments.ts';

export interface CallOptions {
  user?: string;
  body?: unknown;
  headers?: Record<string, string>;
}

/** An app with three products, two users (usr_1 and usr_2), a clock to set and a gateway that keeps accounts. */
export async function openShop(gateway: Partial<PaymentGateway> = {}) {
  const clock = { time: Date.parse('2030-01-01T00:00:00Z') };
  const charges: number[] = [];
  const refunds: string[] = [];
  const app = createApp({
    now: () => clock.time,
    products: [
      { id: 'tea', name: 'Green tea', priceCents: 450, stock: 5 },
      { id: 'jam', name: 'Plum jam', priceCents: 325, stock: 2 },
      { id: 'oats', name: 'Rolled oats', priceCents: 200, stock: 1000 },
    ],
    payments: {
      async charge(userId, cents) {
        await gateway.charge?.(userId, cents);
        return `chg_${charges.push(cents)}`;
      },
      async refund(chargeId) {
        await gateway.refund?.(chargeId);
        refunds.push(chargeId);
      },
    },
  });

  async function call(method: string, url: string, { user, body, headers }: CallOptions = {}) {
    const caller: Record<string, string> = user === undefined ? {} : { 'x-user-id': user };
    const response = await app.handle({ method, url, body, headers: { ...caller, ...headers } });
    return { status: response.status, body: JSON.parse(JSON.stringify(response.body)) };
  }

  function order(user: string, ...lines: [productId: string, quantity: number][]) {
    const body = { lines: lines.map(([productId, quantity]) => ({ productId, quantity })) };
    return call('POST', '/orders', { user, body });
  }

  async function stock(productId: string): Promise<number> {
    return (await call('GET', `/products/${productId}`)).body.stock;
  }

  await call('POST', '/users', { body: { name: 'Ada' } });
  await call('POST', '/users', { body: { name: 'Grace' } });
  return { call, order, stock, clock, charges, refunds };
}
