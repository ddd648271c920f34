import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A git repo of `files`, `tracked` more of 8 KB each, and `ignored` ones in node_modules. */
export function makeRepo(root, { tracked, ignored, files = {} }) {
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  write('.gitignore', 'node_modules\n');
  for (const [path, content] of Object.entries(files)) write(path, content);
  for (let n = 0; n < tracked; n++) write(`src/${n % 100}/${n}.js`, `${randomBytes(4000).toString('hex')}\n`);
  for (let n = 0; n < ignored; n++) write(`node_modules/${n % 1000}/${n}.js`, `export default ${n};\n`);
  const commit =
    'git init -q --template= && git add -A && git -c user.name=B -c user.email=b@example.com -c gc.auto=0 commit -qm Start';
  execFileSync('sh', ['-c', `${commit} && sync`], { cwd: root });
  return root;
}
