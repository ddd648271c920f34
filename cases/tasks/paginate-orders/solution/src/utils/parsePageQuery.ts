import { HttpError } from '../http/errors.ts';

export interface PageQuery {
  limit: number;
  status: string | null;
  cursor: string | null;
}

export function parsePageQuery(query: URLSearchParams): PageQuery {
  const limit = query.get('limit') ?? '20';
  if (!/^\d+$/.test(limit) || Number(limit) < 1 || Number(limit) > 100) throw new HttpError(400, 'invalid_limit');
  const status = query.get('status');
  if (![null, 'paid', 'cancelled'].includes(status)) throw new HttpError(400, 'invalid_status');
  return { limit: Number(limit), status, cursor: query.get('cursor') };
}
