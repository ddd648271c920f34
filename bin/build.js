// dist/ is the source, compiled file by file, for benchmarks and scripts to import. bundle/ is what runs and ships:
// Node takes longer to find and load a thousand small modules than to run a hundred trials.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { licencesOf } from './licences.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
for (const folder of ['dist', 'bundle']) rmSync(folder, { recursive: true, force: true });
const forNode = { format: 'esm', platform: 'node', target: 'node20.19' };

await build({ ...forNode, entryPoints: ['src/**/*.ts', 'src/**/*.tsx'], outbase: 'src', outdir: 'dist' });
writeFileSync('dist/commands.js', commandTable());

// Every output lies directly in bundle/, so `import.meta.url` leads to the package and to program.js from any of them.
const bundled = { ...forNode, bundle: true, outdir: 'bundle', entryNames: '[name]' };
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const [{ metafile }] = await Promise.all([
  build({
    ...bundled,
    entryPoints: ['dist/main.js', 'dist/commands.js'],
    splitting: true,
    metafile: true,
    // oclif and Ink each name a package that they use only in development.
    external: [...Object.keys(dependencies), 'typescript', 'react-devtools-core'],
    define: { 'process.env.NODE_ENV': '"production"' },
    mainFields: ['module', 'main'],
    banner: {
      js: "import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);",
    },
  }),
  build({ ...bundled, entryPoints: ['dist/agents/simulated/program.js'] }),
]);
writeFileSync('bundle/LICENCES.txt', licencesOf(Object.keys(metafile.inputs)));

function commandTable() {
  const names = readdirSync('dist/commands').map((file) => basename(file, '.js'));
  const imports = names.map((name, index) => `import command${index} from './commands/${name}.js';\n`);
  return `${imports.join('')}export default { ${names.map((name, index) => `'${name}': command${index}`).join(', ')} };\n`;
}
