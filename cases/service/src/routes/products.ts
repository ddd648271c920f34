import type { Router } from '../http/router.ts';
import type { ProductService } from '../services/products.ts';

export function addProductRoutes(router: Router, products: ProductService): void {
  router.add('GET', '/products/:id', async ({ params }) => ({ status: 200, body: await products.get(params.id!) }));
}
