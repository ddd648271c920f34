import { join } from 'node:path';
import { packageRoot } from '../../package.js';
import { commandAgent } from '../command.js';
import type { Agent } from '../types.js';

export function simulatedAgent(root: string): Agent {
  const command = [process.execPath, join(packageRoot, 'dist/simulated-agent.mjs')];
  const config = { command, events: true, args: [], env: {}, passEnv: [] };
  return commandAgent({ key: 'simulated', config, root, simulated: true });
}
