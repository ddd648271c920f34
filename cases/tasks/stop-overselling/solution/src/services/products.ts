import { HttpError } from '../http/errors.ts';
import { Table } from '../store/table.ts';
import { Locks } from '../utils/locks.ts';
import type { Line } from '../utils/parseLines.ts';

export interface Product {
  id: string;
  name: string;
  priceCents: number;
  stock: number;
}

export class ProductService {
  private readonly table: Table<Product>;
  private readonly locks = new Locks();

  constructor(products: Product[]) {
    this.table = new Table('prd', products);
  }

  async get(id: string): Promise<Product> {
    const product = await this.table.get(id);
    if (!product) throw new HttpError(404, 'not_found');
    return product;
  }

  /** Takes the stock of all lines or of none, and resolves to their price. */
  reserve(lines: Line[]): Promise<number> {
    return this.locks.hold('stock', async () => {
      const wanted = new Map<string, number>();
      for (const { productId, quantity } of lines) wanted.set(productId, (wanted.get(productId) ?? 0) + quantity);
      let totalCents = 0;
      for (const [id, quantity] of wanted) {
        const product = await this.get(id);
        if (product.stock < quantity) throw new HttpError(409, 'out_of_stock');
        totalCents += product.priceCents * quantity;
      }
      await this.adjustStock(lines, -1);
      return totalCents;
    });
  }

  release(lines: Line[]): Promise<void> {
    return this.locks.hold('stock', () => this.adjustStock(lines, 1));
  }

  private async adjustStock(lines: Line[], sign: 1 | -1): Promise<void> {
    for (const { productId, quantity } of lines) {
      await this.table.update(productId, (product) => ({ ...product, stock: product.stock + sign * quantity }));
    }
  }
}
