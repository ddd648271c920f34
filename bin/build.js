// dist/ is the source, compiled file by file, for benchmarks and scripts to import. bundle/ is what runs and ships:
// Node takes longer to find and load a thousand small modules than to run a hundred trials.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { transformSync } from 'rolldown/utils';
import { licencesOf } from './licences.js';

/** Each is one file, with all that it imports and no earlier one holds. Other code is split where it is imported lazily. */
const COMMON_FILES = [
  { name: 'cli', tags: ['$initial'] },
  { name: 'display', test: /dist\/ui\/(print|json)\.js$/ },
  { name: 'rules', test: /dist\/instructions\/(find|imports|locate|repo|rules)\.js$/ },
  { name: 'results', test: /dist\/ui\/display\.js$/ },
  { name: 'reports', test: /dist\/report\/write\.js$/ },
  { name: 'suite', test: /dist\/suite\/(cases|config)\.js$/ },
  { name: 'run', test: /dist\/modes\/(project|run\/(session|interrupt)|cases\/compliance)\.js$/ },
];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
for (const folder of ['dist', 'bundle']) rmSync(folder, { recursive: true, force: true });
for (const path of readdirSync('src', { recursive: true })) if (/(?<!\.d)\.tsx?$/.test(path)) compile(path);
writeFileSync('dist/commands.js', commandTable());

// Every output lies directly in bundle/, so `import.meta.url` leads to the package and to program.js from any of them.
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const [{ output }] = await Promise.all([
  build({
    input: ['dist/main.js', 'dist/commands.js'],
    platform: 'node',
    // oclif and Ink each name a package that they use only in development.
    external: [...Object.keys(dependencies), 'typescript', 'react-devtools-core'],
    transform: { define: { 'process.env.NODE_ENV': '"production"' }, target: 'node20.19' },
    resolve: { mainFields: ['module', 'main'] },
    preserveEntrySignatures: 'allow-extension',
    checks: { ineffectiveDynamicImport: false },
    output: { dir: 'bundle', comments: false, minify: { mangle: false }, codeSplitting: { groups: COMMON_FILES } },
  }),
  build({ input: 'dist/agents/simulated/program.js', platform: 'node', output: { dir: 'bundle' } }),
  // A trial's sandbox gets this one file, and none of its neighbours.
  build({
    input: 'dist/agents/local/program.js',
    platform: 'node',
    output: { file: 'bundle/local-agent.mjs', comments: false, codeSplitting: false },
  }),
]);
writeFileSync('bundle/LICENCES.txt', licencesOf(output.flatMap(({ moduleIds = [] }) => moduleIds)));

function compile(path) {
  const { code, errors } = transformSync(`src/${path}`, readFileSync(`src/${path}`, 'utf8'), { target: 'node20.19' });
  if (errors.length > 0) throw new AggregateError(errors, `src/${path} does not compile.`);
  mkdirSync(dirname(`dist/${path}`), { recursive: true });
  writeFileSync(`dist/${path.replace(/\.tsx?$/, '.js')}`, code);
}

function commandTable() {
  const names = readdirSync('dist/commands').map((file) => basename(file, '.js'));
  const imports = names.map((name, index) => `import command${index} from './commands/${name}.js';\n`);
  return `${imports.join('')}export default { ${names.map((name, index) => `'${name}': command${index}`).join(', ')} };\n`;
}
