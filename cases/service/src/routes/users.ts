import type { Router } from '../http/router.ts';
import type { UserService } from '../services/users.ts';

export function addUserRoutes(router: Router, users: UserService): void {
  router.add('POST', '/users', async ({ body }) => ({ status: 201, body: await users.create(body) }));
  router.add('GET', '/users/:id', async ({ params }) => ({ status: 200, body: await users.get(params.id!) }));
}
