import { randomUUID } from 'node:crypto';
import { HttpError } from '../http/errors.ts';
import { Table } from '../store/table.ts';
import type { Line } from '../utils/parseLines.ts';
import type { PageQuery } from '../utils/parsePageQuery.ts';
import type { PaymentGateway } from './payments.ts';
import type { ProductService } from './products.ts';

export interface Order {
  id: string;
  userId: string;
  lines: Line[];
  totalCents: number;
  chargeId: string;
  status: 'paid' | 'cancelled';
  createdAt: number;
}

export class OrderService {
  private readonly table = new Table<Order>('ord');
  private readonly cursors = new Map<string, { status: string | null; last: Order }>();

  constructor(
    private readonly products: ProductService,
    private readonly payments: PaymentGateway,
    private readonly now: () => number,
  ) {}

  async place(userId: string, lines: Line[]): Promise<Order> {
    let totalCents = 0;
    for (const { productId, quantity } of lines) {
      const product = await this.products.get(productId);
      if (product.stock < quantity) throw new HttpError(409, 'out_of_stock');
      totalCents += product.priceCents * quantity;
    }
    const chargeId = await this.payments.charge(userId, totalCents).catch(() => {
      throw new HttpError(402, 'payment_failed');
    });
    for (const { productId, quantity } of lines) await this.products.adjustStock(productId, -quantity);
    return this.table.insert({ userId, lines, totalCents, chargeId, status: 'paid', createdAt: this.now() });
  }

  async list(
    userId: string,
    { limit, status, cursor }: PageQuery,
  ): Promise<{ orders: Order[]; nextCursor: string | null }> {
    const from = cursor === null ? undefined : this.cursors.get(cursor);
    if (cursor !== null && (from?.last.userId !== userId || from.status !== status))
      throw new HttpError(400, 'invalid_cursor');
    const rest = await this.table.where(
      (order) =>
        order.userId === userId &&
        order.status === (status ?? order.status) &&
        (!from || newestFirst(from.last, order) < 0),
    );
    const orders = rest.sort(newestFirst).slice(0, limit);
    if (rest.length <= limit) return { orders, nextCursor: null };
    const nextCursor = randomUUID();
    this.cursors.set(nextCursor, { status, last: orders.at(-1)! });
    return { orders, nextCursor };
  }

  async get(userId: string, id: string): Promise<Order> {
    const order = await this.table.get(id);
    if (order?.userId !== userId) throw new HttpError(404, 'not_found');
    return order;
  }

  async cancel(userId: string, id: string): Promise<Order> {
    const order = await this.get(userId, id);
    if (order.status === 'cancelled') throw new HttpError(409, 'already_cancelled');
    for (const { productId, quantity } of order.lines) await this.products.adjustStock(productId, quantity);
    await this.payments.refund(order.chargeId).catch(() => {
      throw new HttpError(502, 'refund_failed');
    });
    return this.table.update(id, (row) => ({ ...row, status: 'cancelled' }));
  }
}

function newestFirst(a: Order, b: Order): number {
  return b.createdAt - a.createdAt || b.id.localeCompare(a.id, 'en', { numeric: true });
}
