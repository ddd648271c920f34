import { type Dirent, readdirSync } from 'node:fs';

/** Empty for a folder that is gone or that we may not open. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
