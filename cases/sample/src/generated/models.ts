export interface Book {
  id: number;
  title: string;
}

export interface User {
  id: number;
  name: string;
}
