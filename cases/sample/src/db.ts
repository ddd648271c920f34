import type { Book, User } from './generated/models.ts';

function table<Row extends { id: number }>(rows: Row[]) {
  return {
    findMany: async () => rows,
    findUnique: async (id: number) => rows.find((row) => row.id === id),
  };
}

export const db = {
  book: table<Book>([{ id: 1, title: 'Middlemarch' }]),
  user: table<User>([{ id: 1, name: 'reader-1' }]),
};
