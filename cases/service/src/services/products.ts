import { HttpError } from '../http/errors.ts';
import { Table } from '../store/table.ts';

export interface Product {
  id: string;
  name: string;
  priceCents: number;
  stock: number;
}

export class ProductService {
  private readonly table: Table<Product>;

  constructor(products: Product[]) {
    this.table = new Table('prd', products);
  }

  async get(id: string): Promise<Product> {
    const product = await this.table.get(id);
    if (!product) throw new HttpError(404, 'not_found');
    return product;
  }

  async adjustStock(id: string, change: number): Promise<void> {
    const { stock } = await this.get(id);
    await this.table.update(id, (product) => ({ ...product, stock: stock + change }));
  }
}
