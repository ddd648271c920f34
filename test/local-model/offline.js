// The part of `npm run local-model` that has no network. It does what docs/local-model.md tells a user to do.
import { cpSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { stringify } from 'yaml';

const MODEL = 'smollm2-1.7b-instruct:q8_0';
const TRIALS = ['--runs', '10', '--seed', '1', '--concurrency', '1', '--timeout', '1800', '--yes'];
// A model of this size writes too little code for the other case to show any decay.
const FLAGS = { compliance: [], decay: ['--depths', '2k', '--case', 'test-command'] };
const SAMPLE = '/tmp/bookshelf';

const project = fileURLToPath(new URL('../..', import.meta.url));
const [weights, ...modes] = process.argv.slice(2);
const inSample = execa({ cwd: SAMPLE, stdio: 'inherit' });

mkdirSync(process.env.HOME);
await copySample();
const server = execa('nice', ['ollama', 'serve'], {
  env: { OLLAMA_CONTEXT_LENGTH: '8192', OLLAMA_NO_CLOUD: '1' },
  reject: false,
});
try {
  await untilServing();
  await importModel(weights);
  for (const mode of modes.length > 0 ? modes : Object.keys(FLAGS)) await measure(mode, ...FLAGS[mode]);
} finally {
  server.kill();
}

async function copySample() {
  cpSync(join(project, 'cases/sample'), SAMPLE, { recursive: true });
  const local = {
    model: MODEL,
    args: ['--max-steps', '10', '--max-tokens', '600'],
    // With no network, npm would keep trying for over a minute each time that the model starts it.
    env: { npm_config_fetch_retries: '0' },
  };
  writeFileSync(join(SAMPLE, '.agents-bench/config.yaml'), stringify({ agents: { local } }));
  await inSample`git init --quiet --initial-branch main`;
  await inSample`git add --all`;
  await inSample`git -c user.name=sample -c user.email=sample@example.com commit --quiet -m ${'Start the API'}`;
}

async function untilServing() {
  for (let tries = 0; tries < 60; tries++) {
    if (!(await execa({ reject: false })`ollama list`).failed) return;
    await sleep(1000);
  }
  server.kill();
  throw new Error(`Ollama did not start:\n${(await server).stderr}`);
}

async function importModel(weights) {
  if (!(await execa({ reject: false })`ollama show ${MODEL}`).failed) return;
  writeFileSync('/tmp/Modelfile', `FROM "${weights}"\nPARAMETER temperature 0.4\n`);
  await execa`ollama create ${MODEL} --quantize q8_0 --file /tmp/Modelfile`;
}

async function measure(...command) {
  const cli = join(project, 'bin/run.js');
  await inSample`node ${cli} ${command} --agent local ${TRIALS}`;
  const run = realpathSync(join(SAMPLE, '.agents-bench/reports/latest'));
  const kept = join(project, 'reports', basename(run));
  cpSync(run, kept, { recursive: true });
  await inSample`node ${cli} verify ${kept}`;
  console.log(`Kept in ${kept}\n`);
}
