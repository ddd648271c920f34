import { IdempotencyKeys } from './http/idempotency.ts';
import { Router } from './http/router.ts';
import type { Request, Response } from './http/types.ts';
import { addOrderRoutes } from './routes/orders.ts';
import { addProductRoutes } from './routes/products.ts';
import { addUserRoutes } from './routes/users.ts';
import { OrderService } from './services/orders.ts';
import type { PaymentGateway } from './services/payments.ts';
import { type Product, ProductService } from './services/products.ts';
import { UserService } from './services/users.ts';

export interface AppOptions {
  /** Milliseconds since 1970. */
  now: () => number;
  products: Product[];
  payments: PaymentGateway;
}

export interface App {
  handle(request: Request): Promise<Response>;
}

export function createApp(options: AppOptions): App {
  const users = new UserService(options.now);
  const products = new ProductService(options.products);
  const orders = new OrderService(products, options.payments, options.now);

  const router = new Router();
  addUserRoutes(router, users);
  addProductRoutes(router, products);
  addOrderRoutes(router, users, orders, new IdempotencyKeys(options.now));
  return router;
}
