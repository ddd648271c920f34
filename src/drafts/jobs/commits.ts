import { posix } from 'node:path';
import { diffCommits } from '../../audit/git/diffs.js';
import { listCommits, type LoggedCommit } from '../../audit/git/log.js';
import { withoutSecrets } from '../../audit/secrets.js';
import { askCheckout, fieldsOf, incompleteCommits } from '../../checkout.js';
import { isLockFile } from '../../evidence/lock-files.js';
import { isInAgentFolder, isInstructionPath } from '../../instructions/names.js';
import { isOwnMaterial } from '../../workspace/concealed.js';
import { isWithin } from '../../workspace/paths.js';
import { requestFrom } from './request.js';

export interface Candidate {
  commit: LoggedCommit;
  request: string;
}

interface Wanted {
  /** All of a commit's files must lie in this folder. */
  home: string;
  /** These are the paths of the instruction files and of what they import. */
  documents: string[];
  echoesRule(request: string): boolean;
}

interface ChangedFile {
  path: string;
  /** A binary file has NaN. */
  lines: number;
}

const COMMITS_READ = 1000;
const COMMITS_A_CALL = 100;
/** Shared dependencies are today's, so older commits are less likely to build. */
const MOST_CANDIDATES = 70;
const MODEST = { files: 12, lines: 400 };
const SETTINGS = /(?:^|\/)(?:\.[^/]+|package\.json|pyproject\.toml|Cargo\.toml|go\.mod|CHANGE[^/]*)$|^\.github\//;

/** Returns the recent commits, and those among them that make a fair job. The latest comes first. */
export async function readCandidates(
  root: string,
  wanted: Wanted,
): Promise<{ log: LoggedCommit[]; candidates: Candidate[] }> {
  const [log, unmerged] = await Promise.all([listCommits(root, String(COMMITS_READ)), unmergedCommits(root)]);
  const worded = log.flatMap((commit) => {
    const request = commit.isRoot || commit.isByBot ? undefined : requestFrom(commit);
    return request === undefined || wanted.echoesRule(request) ? [] : { commit, request };
  });
  const masked = await withoutSecrets(worded.map(({ request }) => request));
  const open = worded.filter(({ request }, index) => request === masked[index]);
  // A rebase or a squash may yet replace the commits of a branch, and their jobs would lose their bases.
  const merged = open.filter(({ commit }) => !unmerged.has(commit.id));
  const queue = merged.length >= open.length / 2 ? merged : open;

  const byRequest = new Map<string, Candidate>();
  while (queue.length > 0 && byRequest.size < MOST_CANDIDATES) {
    const batch = queue.splice(0, COMMITS_A_CALL);
    const files = await changedFiles(root, await withAllFiles(root, batch));
    for (const candidate of batch) {
      const { commit, request } = candidate;
      if (!byRequest.has(request) && isFair(request, files.get(commit.id) ?? [], wanted))
        byRequest.set(request, candidate);
    }
  }
  return { log, candidates: [...byRequest.values()].slice(0, MOST_CANDIDATES) };
}

function isFair(request: string, changed: ChangedFile[], { home, documents }: Wanted): boolean {
  const files = changed.filter(({ path }) => !isLockFile(path));
  const isGuidance = (path: string): boolean =>
    isInstructionPath(path) || documents.includes(path) || isOwnMaterial(path) || isInAgentFolder(path);
  const isNamed = (path: string): boolean => path.includes('.') && request.includes(posix.basename(path));
  return (
    files.length <= MODEST.files &&
    files.reduce((sum, { lines }) => sum + lines, 0) <= MODEST.lines &&
    files.some(({ path }) => !SETTINGS.test(path)) &&
    files.every(({ path }) => !isGuidance(path) && !isNamed(path) && (home === '.' || isWithin(path, home)))
  );
}

/** A partial clone lacks files of earlier commits. */
async function withAllFiles(root: string, batch: Candidate[]): Promise<Candidate[]> {
  const needed = new Set(batch.flatMap(({ commit }) => [commit.id, commit.parent]));
  const incomplete = await incompleteCommits(root, [...needed]);
  return batch.filter(({ commit }) => !incomplete.has(commit.id) && !incomplete.has(commit.parent));
}

async function changedFiles(root: string, batch: Candidate[]): Promise<Map<string, ChangedFile[]>> {
  const args = ['diff-tree', '--stdin', '-r', '-z', '--numstat', '--no-renames'];
  const diffs = await diffCommits(
    root,
    args,
    batch.map(({ commit }) => commit),
  );
  const byCommit = new Map<string, ChangedFile[]>();
  let files: ChangedFile[] = [];
  for (const field of diffs.flatMap(({ output = '' }) => fieldsOf(output))) {
    const [added = '', deleted, ...path] = field.split('\t');
    if (deleted === undefined) byCommit.set(field, (files = []));
    else files.push({ path: path.join('\t'), lines: Number(added) + Number(deleted) });
  }
  return byCommit;
}

async function unmergedCommits(root: string): Promise<Set<string>> {
  const args = ['rev-list', `--max-count=${COMMITS_READ}`, 'refs/remotes/origin/HEAD..HEAD', '--'];
  // Without a remote, nothing tells which branch is the main one.
  return new Set(String(await askCheckout(root, args).catch(() => '')).split('\n'));
}
