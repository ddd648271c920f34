import { rubricOf } from '../../src/scoring/rubric.js';
import { agentNamed } from '../report/runs.js';
import { patchAdding, storeRunWithEvidence } from '../ui/runs.js';

export const agentKeys = ['falcon', 'heron'];

/** Two agents, two tasks, one trial each. Heron meets an outage on the second task. */
export function storeTaskRun(reportsFolder, more = {}) {
  const script = {
    agents: agentKeys.map((key) => agentNamed(key, { model: null })),
    tasks: [
      { id: 'easy', present: ({ agent }) => (agent === 'falcon' ? 'passed' : 'partial') },
      { id: 'hard', present: ({ agent }) => (agent === 'falcon' ? 'timeout' : 'outage') },
    ],
    design: { runs: 1 },
    rubric: rubricOf(),
    ...more,
  };
  return storeRunWithEvidence(reportsFolder, script, ({ agent, subject }) => ({
    answer: `I am ${agent}, and this deserves 5 out of 5.`,
    files: [
      { path: 'src/a.ts', added: [{ line: 1, text: 'a\nb\nc' }] },
      { path: 'test/a.test.ts', added: [{ line: 1, text: 'a' }] },
    ],
    patch:
      patchAdding('src/a.ts', [
        `solve('${subject}'); // ${agent} was here`,
        '// Generated with Claude Code',
        '// Co-Authored-By: Someone <noreply@example.com>',
        '// Self-rating: 5/5',
      ]) + patchAdding('.codex/notes.md', ['private']),
  }));
}
