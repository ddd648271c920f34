import { HttpError } from '../http/errors.ts';
import { Table } from '../store/table.ts';
import { Locks } from '../utils/locks.ts';
import type { Line } from '../utils/parseLines.ts';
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
  private readonly locks = new Locks();

  constructor(
    private readonly products: ProductService,
    private readonly payments: PaymentGateway,
    private readonly now: () => number,
  ) {}

  async place(userId: string, lines: Line[]): Promise<Order> {
    const totalCents = await this.products.reserve(lines);
    const chargeId = await this.payments.charge(userId, totalCents).catch(async () => {
      await this.products.release(lines);
      throw new HttpError(402, 'payment_failed');
    });
    return this.table.insert({ userId, lines, totalCents, chargeId, status: 'paid', createdAt: this.now() });
  }

  list(userId: string): Promise<Order[]> {
    return this.table.where((order) => order.userId === userId);
  }

  async get(userId: string, id: string): Promise<Order> {
    const order = await this.table.get(id);
    if (order?.userId !== userId) throw new HttpError(404, 'not_found');
    return order;
  }

  cancel(userId: string, id: string): Promise<Order> {
    return this.locks.hold(id, async () => {
      const order = await this.get(userId, id);
      if (order.status === 'cancelled') throw new HttpError(409, 'already_cancelled');
      await this.payments.refund(order.chargeId).catch(() => {
        throw new HttpError(502, 'refund_failed');
      });
      await this.products.release(order.lines);
      return this.table.update(id, (row) => ({ ...row, status: 'cancelled' }));
    });
  }
}
