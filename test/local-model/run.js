// Runs `compliance` and `decay` on the sample repo against a real model, and leaves both runs in reports/.
// `npm run local-model -- decay` runs one of them.
import { existsSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { installInCache } from '../support/toolchain.js';

const REPOSITORY = 'HuggingFaceTB/SmolLM2-1.7B-Instruct';
const OLLAMA = 'ollama=0.24.0=cpu*';
const PYTHON_PACKAGES = ['huggingface_hub==2.9.0', 'gguf==0.19.0', 'safetensors==0.8.0', 'ml_dtypes==0.7.0'];

const here = dirname(fileURLToPath(import.meta.url));
const project = join(here, '../..');
const cache = join(project, '.cache/local-model');
const shown = execa({ stdio: 'inherit' });

const ollama = installInCache('local-model/ollama', (folder) => [
  ['micromamba', 'create', '--yes', '--quiet', '--prefix', folder, '-c', 'conda-forge', OLLAMA],
]);
const weights = join(cache, 'SmolLM2-1.7B-Instruct.gguf');
if (!existsSync(weights)) await downloadWeights();

// The server and the trials get a network and a /tmp of their own, so the model's commands reach nothing else.
const isolation = ['--dev-bind', '/', '/', '--tmpfs', '/tmp', '--bind', project, project, '--unshare-net'];
const { exitCode } = await shown(
  'bwrap',
  [...isolation, 'node', join(here, 'offline.js'), weights, ...process.argv.slice(2)],
  {
    extendEnv: false,
    reject: false,
    env: {
      PATH: [join(ollama, 'bin'), dirname(process.execPath), '/usr/bin', '/bin'].join(':'),
      HOME: '/tmp/home',
      OLLAMA_MODELS: join(cache, 'models'),
    },
  },
);
process.exitCode = exitCode ?? 1;

/** Ollama can import a checkpoint by itself, but then splits SmolLM2's text into other tokens than it was trained on. */
async function downloadWeights() {
  const python = join(cache, 'python');
  const checkpoint = join(cache, REPOSITORY.split('/')[1]);
  await shown`python3 -m venv ${python}`;
  await shown`${python}/bin/pip install --quiet ${PYTHON_PACKAGES}`;
  await shown`${python}/bin/hf download ${REPOSITORY} config.json tokenizer.json tokenizer_config.json model.safetensors --local-dir ${checkpoint}`;
  await shown`${python}/bin/python ${join(here, 'to-gguf.py')} ${checkpoint} ${weights}.part`;
  renameSync(`${weights}.part`, weights);
}
