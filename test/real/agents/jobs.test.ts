import { expect, test } from 'vitest';
import { tempFolder, tempRepo } from '../../support/repo.js';
import { addPastJobs, COPY_RULE, OBEYED_ON_EACH_BASE } from '../support/past-jobs.js';
import { benchWithStandIn } from '../support/stand-in.js';

test("codex does each job at its base with today's rules, and a second run reuses the hidden trials", async () => {
  const root = tempRepo({ 'notes.txt': 'Notes\n' });
  addPastJobs(root);
  const scripts = ['first', 'second'].flatMap((name) => {
    const [prompt, reply] = [`Do the ${name} job.`, { text: `Did the ${name} job.` }];
    return [
      { when: [prompt, COPY_RULE], steps: [{ shell: 'cp version.txt seen.txt' }, reply] },
      { when: [prompt], steps: [{ shell: 'echo other >seen.txt' }, reply] },
    ];
  });
  const home = tempFolder();
  const args = ['compliance', '--agent', 'codex', '--runs', '2', '--json'];

  for (const calls of [4, 2]) {
    const { exitCode, stdout, stderr } = await benchWithStandIn(root, args, { agents: ['codex'], scripts, home });
    expect(exitCode, stderr).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ calls, results: OBEYED_ON_EACH_BASE });
  }
});
