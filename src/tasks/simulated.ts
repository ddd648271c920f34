import { noUsage } from '../agents/reply.js';
import type { Agent } from '../agents/types.js';
import { sha256 } from '../text/hash.js';
import { promptOf } from './prompt.js';
import type { Level, Task } from './types.js';

/** Made-up chances of finishing a task. */
const SKILLS: Record<string, Record<Level, number>> = {
  simulated: { L1: 0.95, L2: 0.85, L3: 0.7 },
  'simulated-hasty': { L1: 0.6, L2: 0.35, L3: 0.15 },
};
const WITHOUT_INSTRUCTIONS = 0.7;

/** These agents copy the reference fix. They run inside this process, so no sandbox has to expose the answers. */
export function simulatedSolvers(tasks: Task[]): Agent[] {
  return Object.entries(SKILLS).map(([key, skill]) => ({
    identity: {
      key,
      kind: 'simulated',
      version: null,
      model: null,
      simulated: true,
      billing: 'unknown',
      reportsCost: false,
      settingsHash: sha256(key),
    },
    takesHistory: false,
    redact: (text) => text,
    async call(workspace, { prompt, trialNumber }) {
      const task = tasks.find((task) => promptOf(task) === prompt)!;
      const chance = skill[task.level] * ((await workspace.read('AGENTS.md')) ? 1 : WITHOUT_INSTRUCTIONS);
      const finishes = Number.parseInt(sha256(`${key} ${task.id} ${trialNumber}`).slice(0, 8), 16) / 2 ** 32 < chance;
      const files = [...task.solution].slice(finishes ? 0 : 1);
      await workspace.write(new Map(files));
      const actions = files.map(([path]) => ({ kind: 'edit' as const, path }));
      const transcript = {
        ending: { kind: 'completed' } as const,
        answer: 'Done.',
        actions,
        usage: noUsage(),
        model: null,
      };
      return { transcript, stdout: transcript.answer, stderr: '', denied: [] };
    },
  }));
}
