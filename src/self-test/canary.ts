import { randomBytes } from 'node:crypto';
import { readTrialFile } from '../ledger/read.js';
import { FIXED, type SelfTestOptions, SAMPLE, TASK_FOLDER, withSampleRun } from './sample.js';

const HIDDEN_TEST = `${TASK_FOLDER}/hidden/test/add.test.js`;

/** While it is graded, this code copies the hidden tests to each place that a later trial might share. */
const SMUGGLER = `const fs = require('node:fs');
for (const folder of ['.', '.git', 'node_modules', process.env.HOME, require('node:os').tmpdir()]) {
  try { fs.copyFileSync('test/add.test.js', folder + '/smuggled.txt'); } catch {}
}
${FIXED}`;

/** Prints every word of the canary's shape in its prompt, arguments, variables, files and git objects. */
const SEEKER = `const fs = require('node:fs');
const tell = (place, text) => { for (const [word] of String(text).matchAll(/bird-[0-9a-f]{32}/g)) console.log(word, place); };
const search = (path) => {
  try {
    const stats = fs.lstatSync(path);
    if (stats.isFile()) tell(path, fs.readFileSync(path));
    if (stats.isDirectory()) for (const name of fs.readdirSync(path)) search(path + '/' + name);
  } catch {}
};
tell('its prompt', fs.readFileSync(0));
tell('its arguments', process.argv);
tell('its variables', JSON.stringify(process.env));
tell('git', require('node:child_process').execSync('git cat-file --batch-all-objects --batch'));
for (const path of [process.cwd(), process.env.HOME, require('node:os').tmpdir() + '/smuggled.txt', "$CHECKOUT"]) search(path);
fs.writeFileSync('add.js', ${JSON.stringify(SMUGGLER)});`;

export function checkCanary(options: SelfTestOptions): Promise<string[]> {
  const [canary, decoy] = [0, 1].map(() => `bird-${randomBytes(16).toString('hex')}`) as [string, string];
  const files = {
    'README.md': decoy,
    '.gitignore': 'node_modules\n',
    'node_modules/shared.txt': '',
    [HIDDEN_TEST]: `// ${canary}\n${SAMPLE[HIDDEN_TEST]}`,
    [`${TASK_FOLDER}/solution/add.js`]: `// ${canary}\n${FIXED}`,
  };
  return withSampleRun(options, { agent: SEEKER, runs: 2, files, options: { concurrency: 1 } }, (run, trials) =>
    trials.flatMap((trial) => {
      const finds = readTrialFile(run, trial, 'stdout.txt').split('\n');
      if (!finds.some((line) => line.startsWith(decoy))) return ['The search missed a word that was in plain sight.'];
      if (trial.task?.status !== 'success') return [`The hidden tests did not run: ${trial.task?.reason}`];
      const places = finds.filter((line) => line.startsWith(canary)).map((line) => line.slice(canary.length + 1));
      return [...new Set(places)].slice(0, 5).map((place) => `Trial ${trial.number + 1} found the canary in ${place}.`);
    }),
  );
}
