import { afterEach, describe, vi } from 'vitest';
import { armTests } from './arms.js';
import { changeTests } from './changes.js';
import { processTests } from './processes.js';
import { startTests } from './starts.js';

/** What a workspace promises under every sandbox, and under none. */
export function workspaceContract(sandbox) {
  afterEach(() => vi.unstubAllEnvs());
  describe('arms', () => armTests(sandbox));
  describe('changes', () => changeTests(sandbox));
  describe('starting states', () => startTests(sandbox));
  describe('processes', () => processTests(sandbox));
}
