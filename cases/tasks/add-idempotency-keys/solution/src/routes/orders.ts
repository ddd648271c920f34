import type { IdempotencyKeys } from '../http/idempotency.ts';
import type { Router } from '../http/router.ts';
import type { Request } from '../http/types.ts';
import type { OrderService } from '../services/orders.ts';
import type { UserService } from '../services/users.ts';
import { parseLines } from '../utils/parseLines.ts';

export function addOrderRoutes(router: Router, users: UserService, orders: OrderService, keys: IdempotencyKeys): void {
  const callerOf = (request: Request) => users.authenticate(request.headers['x-user-id']);

  router.add('POST', '/orders', async (request) => {
    const user = await callerOf(request);
    return keys.once(user.id, request, async () => ({
      status: 201,
      body: await orders.place(user.id, parseLines(request.body)),
    }));
  });

  router.add('GET', '/orders', async (request) => {
    const user = await callerOf(request);
    return { status: 200, body: { orders: await orders.list(user.id) } };
  });

  router.add('GET', '/orders/:id', async (request) => {
    const user = await callerOf(request);
    return { status: 200, body: await orders.get(user.id, request.params.id!) };
  });

  router.add('POST', '/orders/:id/cancel', async (request) => {
    const user = await callerOf(request);
    return keys.once(user.id, request, async () => ({
      status: 200,
      body: await orders.cancel(user.id, request.params.id!),
    }));
  });
}
