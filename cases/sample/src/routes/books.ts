import { listBooks } from '../services/books.ts';

export async function getBooks() {
  return { status: 200, body: await listBooks() };
}
