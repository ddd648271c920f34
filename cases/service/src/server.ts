import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { createApp } from './app.ts';
import type { Response } from './http/types.ts';

const app = createApp({
  now: Date.now,
  products: [{ id: 'tea', name: 'Green tea', priceCents: 450, stock: 100 }],
  payments: { charge: async () => randomUUID(), refund: async () => {} },
});

createServer(async (incoming, outgoing) => {
  let response: Response;
  try {
    const body: unknown = JSON.parse((await text(incoming)) || 'null');
    const headers = Object.fromEntries(Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]));
    response = await app.handle({ method: incoming.method ?? 'GET', url: incoming.url ?? '/', headers, body });
  } catch {
    response = { status: 400, body: { error: 'invalid_json' } };
  }
  outgoing.writeHead(response.status, { 'content-type': 'application/json' }).end(JSON.stringify(response.body));
}).listen(Number(process.env.PORT ?? 3000), '127.0.0.1');
