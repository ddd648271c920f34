// Builds dist/, which is what ships, and also what the tests and benchmarks run.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { licencesOf } from './licences.js';

/** These programs run inside a trial's sandbox, which is given one file and none of its neighbours. */
const AGENT_PROGRAM = /^agents\/(\w+)\/program\.ts$/;

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const sources = readdirSync('src', { recursive: true }).filter((path) => /(?<!\.d)\.tsx?$/.test(path));
const modules = sources.filter((path) => !AGENT_PROGRAM.test(path));
const options = {
  platform: 'node',
  // oclif and Ink each name a package that they use only in development.
  external: [...Object.keys(dependencies), 'typescript', 'react-devtools-core'],
  transform: { define: { 'process.env.NODE_ENV': '"production"' }, target: 'node20.19' },
  resolve: { mainFields: ['module', 'main'] },
  checks: { ineffectiveDynamicImport: false },
};

const builds = await Promise.all([
  build({
    ...options,
    // Every module is an entry point, so src/a/b.ts can be imported, or started as a worker thread, as dist/a/b.js.
    input: Object.fromEntries(modules.map((path) => [path.replace(/\.tsx?$/, ''), `src/${path}`])),
    output: { dir: 'dist', comments: false },
  }),
  ...sources
    .filter((path) => AGENT_PROGRAM.test(path))
    .map((path) => {
      const file = path.replace(AGENT_PROGRAM, 'dist/$1-agent.mjs');
      return build({ ...options, input: `src/${path}`, output: { file, comments: false, codeSplitting: false } });
    }),
]);
const bundled = builds.flatMap(({ output }) => output).flatMap(({ moduleIds = [] }) => moduleIds);
writeFileSync('dist/LICENCES.txt', licencesOf(bundled));
