import { afterEach, describe, vi } from 'vitest';
import { armTests } from './arms.js';
import { baseTests } from './bases.js';
import { changeTests } from './changes.js';
import { conversationTests } from './conversations.js';
import { ignoreTests } from './ignored.js';
import { placeTests } from './places.js';
import { processTests } from './processes.js';
import { startTests } from './starts.js';
import { timeTests } from './times.js';

/** What a workspace promises under every sandbox, and under none. */
export function workspaceContract(sandbox) {
  afterEach(() => vi.unstubAllEnvs());
  describe('arms', () => armTests(sandbox));
  describe('changes', () => changeTests(sandbox));
  describe('times of change', () => timeTests(sandbox));
  describe('work outside the working tree', () => placeTests(sandbox));
  describe('ignored files', () => ignoreTests(sandbox));
  describe('starting states', () => startTests(sandbox));
  describe('uncommitted work, turns and hooks', () => conversationTests(sandbox));
  describe('bases', () => baseTests(sandbox));
  describe('processes', () => processTests(sandbox));
}
