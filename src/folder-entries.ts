import { type Dirent, readdirSync } from 'node:fs';

/** Returns nothing for a folder that is gone or cannot be opened. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
