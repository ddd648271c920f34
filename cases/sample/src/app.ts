import { getBooks } from './routes/books.ts';

export async function handle(method: string, path: string) {
  if (method === 'GET' && path === '/books') return getBooks();
  return { status: 404, body: { error: 'not found' } };
}
