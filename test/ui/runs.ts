import { sha256 } from '../../src/text/hash.js';
import { storeRun } from '../report/runs.js';
import { writeFiles } from '../support/repo.js';

/** A stored run whose trials have evidence. `evidenceOf` is given each trial's agent, subject, arm and slot. */
export function storeRunWithEvidence(reportsFolder, script, evidenceOf) {
  const filesOf = (trial) => {
    const { patch, ...rest } = evidenceOf(trial);
    const evidence = { prompt: 'Do the work.', answer: 'Done.', actions: [], files: [], commits: [], ...rest };
    return { 'evidence.json': JSON.stringify(evidence), ...(patch && { 'diff.patch': patch }) };
  };
  const hashesOf = (trial) =>
    Object.fromEntries(Object.entries(filesOf(trial)).map(([name, text]) => [name, sha256(text)]));
  const run = storeRun(reportsFolder, {
    ...script,
    trial: (trial) => ({ ...script.trial?.(trial), files: hashesOf(trial) }),
  });
  for (const trial of run.records.filter(({ type }) => type === 'trial'))
    writeFiles(`${run.folder}/trials/${trial.id}`, filesOf(trial));
  return run;
}

export function patchAdding(path, lines) {
  const head = `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n`;
  return `${head}@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join('')}`;
}
