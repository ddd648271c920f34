import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { snapshotServer } from '../../src/queue/coordinator/snapshot-server.js';
import { toWorkerSchema } from '../../src/queue/messages.js';
import { SnapshotCache } from '../../src/queue/worker/snapshot-cache.js';
import { readManifest, takeSnapshot } from '../../src/workspace/snapshot.js';
import { git, tempFolder, tempRepo, writeFiles } from '../support/repo.js';

test('a snapshot reaches a worker whole, with its git hooks and bases', async () => {
  const root = tempRepo({ 'hook.sh': 'exit 1' });
  writeFiles(root, { '.git/hooks/pre-commit': `cd ${root}` });
  chmodSync(join(root, '.git/hooks/pre-commit'), 0o755);
  symlinkSync('../../hook.sh', join(root, '.git/hooks/pre-push'));
  const bases = [git(root, 'rev-parse', 'HEAD')];
  const sent = await takeSnapshot({ root, into: tempFolder(), instructionPaths: [], gitHooks: true, bases });
  const fetch = (offset) =>
    new Promise((resolve) => {
      const send = (_, chunk) => resolve(toWorkerSchema.parse(JSON.parse(JSON.stringify(chunk))));
      snapshotServer({ send }, [sent])({ hash: sent.wholeHash, offset });
    });
  const arrived = await new SnapshotCache(tempFolder()).get(sent.wholeHash, [], fetch);
  expect(readManifest(arrived.folder)).toEqual(readManifest(sent.folder));
});
