import { fileURLToPath } from 'node:url';
import { commandAgent } from '../command.js';
import type { Agent } from '../types.js';

export function simulatedAgent(root: string): Agent {
  const command = [process.execPath, fileURLToPath(new URL('program.js', import.meta.url))];
  const config = { command, events: true, args: [], env: {}, passEnv: [] };
  return commandAgent({ key: 'simulated', config, root, simulated: true });
}
