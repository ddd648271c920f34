import { db } from '../db.ts';

export function listBooks() {
  return db.book.findMany();
}
