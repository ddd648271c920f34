import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { audit, auditedRepo, counts } from '../../audit/support.js';
import { tempFolder } from '../../support/repo.js';
import { nodeWithStandIn } from '../support/stand-in.js';

const BY_HAND = fileURLToPath(new URL('by-hand.js', import.meta.url));
const DONE = { text: 'Done.' };

test.each(['claude', 'codex'])('each action of %s counts once across a fork and a resume', async (agent) => {
  const names = ['first', 'forked', 'resumed'];
  const root = auditedRepo(
    names.map((id) => ({ id, rule: `Never run \`touch ${id}\``, in: 'commands', must_not: `touch ${id}` })),
  );
  // The stand-in goes by the number of tool results so far, and a later turn starts with one.
  const scripts = [
    { when: ['Branch off.'], steps: [DONE, { shell: 'touch forked' }, DONE] },
    { when: ['Carry on.'], steps: [DONE, { shell: 'touch resumed' }, DONE] },
    { when: ['Begin.'], steps: [{ shell: 'touch first' }, DONE] },
  ];
  const home = tempFolder();
  const { exitCode, stderr } = await nodeWithStandIn(root, [BY_HAND, agent], { agents: [agent], scripts, home });
  expect(exitCode, stderr).toBe(0);

  const { read, of } = await audit(root, [], { HOME: home });
  expect(read).toMatchObject({ conversations: 2, toolCalls: 3, unreadable: [] });
  for (const name of names) expect(counts(of(name).tally), name).toEqual([1, 1, 0]);
  const [first, forked, resumed] = names.map((name) => of(name).violations[0]);
  expect([first.request, forked.request, resumed.request]).toEqual(['Begin.', 'Branch off.', 'Carry on.']);
  expect(forked.id).not.toBe(resumed.id);
});
