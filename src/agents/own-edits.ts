import type { Workspace } from '../workspace/types.js';
import type { Adapter } from './adapters/types.js';

/** Call this before the CLI runs. The returned function restores the files that the CLI, and not the model, changed. */
export async function guardOwnEdits(workspace: Workspace, { ownEdits }: Adapter): Promise<() => Promise<void>> {
  const before = await Promise.all(
    (ownEdits?.paths ?? []).map(async (path) => ({ path, bytes: await workspace.read(path) })),
  );
  return async () => {
    for (const { path, bytes } of before) {
      const after = bytes && (await workspace.read(path));
      if (!bytes || !after || after.equals(bytes)) continue;
      if (ownEdits?.undo(after.toString()).trim() === bytes.toString().trim())
        await workspace.write(new Map([[path, bytes]]));
    }
  };
}
