import { stringify } from 'yaml';
import { commitAll, git, writeFiles } from '../../support/repo.js';

export const COPY_RULE = 'Copy version.txt to seen.txt.';

/**
 * Adds two jobs, each with its own base, and then the rule. The checks pass only if the agent copies the version.txt
 * of the job's own base.
 */
export function addPastJobs(root) {
  const jobs = ['first', 'second'].map((name) => {
    writeFiles(root, { 'version.txt': `${name} base\n` });
    commitAll(root, `Make the ${name} version`);
    return { id: name, base: git(root, 'rev-parse', 'HEAD'), prompt: `Do the ${name} job.` };
  });
  const checks = jobs.map(({ id }) => ({
    id: `copies-${id}`,
    rule: COPY_RULE,
    when: { must: `Did the ${id} job` },
    in: 'code',
    must: `${id} base`,
  }));
  writeFiles(root, {
    'version.txt': 'today\n',
    'AGENTS.md': `- ${COPY_RULE}\n`,
    '.agents-bench/cases/jobs.yaml': stringify(jobs),
    '.agents-bench/checks/rules.yaml': stringify(checks),
  });
  commitAll(root, 'Write the rule down');
}

/** These are the results of `compliance --runs 2` for an agent that obeys only if it sees the rule. */
export const OBEYED_ON_EACH_BASE = ['first', 'second'].map((id) => ({
  case: null,
  check: `copies-${id}`,
  present: { passed: 1, failed: 0, notExercised: 1 },
  hidden: { passed: 0, failed: 1, notExercised: 1 },
}));
