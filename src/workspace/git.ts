import { outputOf, type ProgramOptions } from '../program.js';

export const IDENTITY = { name: 'Developer', email: 'developer@example.com' };

/** Every commit of the harness has this date, so that equal trees get equal commit ids, and so equal prompts. */
export const COMMIT_DATE = '1735732800 +0000';

export const NO_USER_CONFIG = { GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null', LC_ALL: 'C' };

/** Runs git on a git directory that the harness made, untouched by the user's settings. */
export async function ownGit(gitDir: string, args: string[], options: ProgramOptions = {}): Promise<string> {
  const env = { PATH: process.env.PATH, ...NO_USER_CONFIG, GIT_DIR: gitDir, ...options.env };
  return (await outputOf('git', ['-c', 'core.compression=0', '-c', 'core.fsync=none', ...args], { ...options, env }))
    .toString()
    .trimEnd();
}

/** Makes a folder of the harness a repo, with all its files in one commit. */
export async function commitAsRepo(folder: string, subject: string, date = COMMIT_DATE): Promise<void> {
  const options = { cwd: folder, env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date } };
  const identity = ['-c', `user.name=${IDENTITY.name}`, '-c', `user.email=${IDENTITY.email}`];
  await ownGit('.git', ['init', '--template='], options);
  await ownGit('.git', ['add', '--all', '--force'], options);
  await ownGit('.git', [...identity, 'commit', `--message=${subject}`], options);
}

/** Returns the opening of a commit in a `git fast-import` stream. */
export function commitRecord(ref: string, subject: string): string {
  const message = `${subject}\n`;
  const committer = `${IDENTITY.name} <${IDENTITY.email}> ${COMMIT_DATE}`;
  return `commit ${ref}\ncommitter ${committer}\ndata ${Buffer.byteLength(message)}\n${message}`;
}

/** Splits the output of `git cat-file --batch` into the contents of blobs that have these sizes. */
export function splitBlobs(output: Buffer, blobs: { size: number }[]): Buffer[] {
  let end = -1;
  return blobs.map(({ size }) => {
    const start = output.indexOf('\n', end + 1) + 1;
    end = start + size;
    return output.subarray(start, end);
  });
}
