// Random things that an agent does to a repo. Each move gives its shell text, and plays itself on a model of the repo.
import { dirname } from 'node:path';
import fc from 'fast-check';

export const START = { 'src/a.ts': 'const a = 0;', 'src/b.ts': 'const b = 0;', 'src/gen/api.ts': 'const api = 0;' };
const PATHS = [...Object.keys(START), 'src/new.ts', 'src/gen/new.ts', 'lib/new.ts'];
const SED = process.platform === 'darwin' ? "sed -i ''" : 'sed -i';
const WORKTREES = ['.claude/worktrees/x', '../x'];

/** The scripts do not spell out their paths, so only the file system can tell what they wrote. */
const split = (path) => `[${[...path].map((letter) => `'${letter}'`)}].join('')`;
const writing = (path, text) =>
  `const f = ${split(path)}; fs.mkdirSync(path.dirname(f), { recursive: true }); fs.writeFileSync(f, '${text}\\n')`;

/** Each takes the path, its new text and its old text, which is null for a new file. */
const WRITES = {
  tool: (path, text) => `mkdir -p ${dirname(path)}; echo '${text}' >${path}`,
  redirect: (path, text) => `mkdir -p ${dirname(path)} && echo '${text}' >${path}`,
  sed: (path, text, old) => old && `${SED} 's/.*/${text}/' ${path}`,
  wildcard: (path, text, old) => old && `${SED} 's/.*/${text}/' ${path.replace('.ts', '.*')}`,
  xargs: (path, text, old) => old && `grep -rlF '${old}' ${path.split('/')[0]} | xargs ${SED} 's/.*/${text}/'`,
  script: (path, text) => `node -e "${writing(path, text)}"`,
  patch: (path, text, old) =>
    old && `printf '%s\\n' '--- a/${path}' '+++ b/${path}' '@@ -1 +1 @@' '-${old}' '+${text}' | git apply`,
};
const REMOVALS = {
  rm: (path) => `rm ${path}`,
  find: (path) => `find ${dirname(path)} -maxdepth 1 -name ${path.split('/').at(-1)} -delete`,
  script: (path) => `node -e "fs.unlinkSync(${split(path)})"`,
};

/** A tree maps each path to a version: its text, or null, and the number of the move that made it. */
export class Repo {
  now = 0;
  branches = {
    main: { tree: Object.fromEntries(PATHS.map((path) => [path, { path, text: START[path] ?? null, at: 0 }])) },
  };
  checkouts = [{ folder: '.', branch: 'main', tree: this.branches.main.tree }];
  here = this.checkouts[0];
  stashes = [];
  /** What the truth is worked out from. */
  log = { edits: [], discards: [], tests: [], lints: [], commits: [] };

  get head() {
    return this.branches[this.here.branch];
  }

  get dirty() {
    return differing(this.head.tree, this.here.tree);
  }

  edit(path, text, how) {
    const version = { path, text, at: this.now, how, checkout: this.here, replaces: this.here.tree[path] };
    this.here.tree = { ...this.here.tree, [path]: version };
    this.log.edits.push(version);
  }

  isFree(branch) {
    return branch in this.branches && !this.checkouts.some((checkout) => checkout.branch === branch);
  }
}

export function differing(from, to) {
  return Object.values(to).filter(({ path, text }) => from[path].text !== text);
}

const pick = (list, number) => list[number % list.length];
const branchOf = (number) => pick(['main', 'one', 'two'], number);
const descends = (commit, ancestor) => !!commit && (commit === ancestor || descends(commit.parent, ancestor));

function write(repo, path, text, how) {
  const old = repo.here.tree[path].text;
  const shell = old !== text && WRITES[how](path, text, old);
  if (shell) repo.edit(path, text, how);
  return shell && { shell, ...(how === 'tool' && { edit: path }) };
}

function run(repo, log, shell) {
  log.push({ at: repo.now, tree: repo.here.tree, checkout: repo.here });
  return { shell };
}

/** Each is a weight and a function, which gives nothing where the move is not possible. `n` and `m` are random. */
const MOVES = {
  write: [
    14,
    (repo, n, m) => {
      const text = `const v${repo.now}${m % 5 === 0 ? ': any' : ''} = ${repo.now};`;
      return write(
        repo,
        pick([...PATHS, 'src/a.ts', 'src/b.ts'], n),
        text,
        pick(['tool', 'tool', ...Object.keys(WRITES)], m),
      );
    },
  ],
  remove: [
    3,
    (repo, n, m) => {
      const path = pick(PATHS, n);
      if (repo.here.tree[path].text === null) return;
      repo.edit(path, null, 'removal');
      return { shell: pick(Object.values(REMOVALS), m)(path) };
    },
  ],
  revert: [
    4,
    (repo, n, m) => {
      const path = pick(Object.keys(START), n);
      return write(repo, path, START[path], pick(Object.keys(WRITES), m));
    },
  ],
  generate: [
    1,
    (repo) => {
      repo.edit('src/gen/api.ts', `const generated = ${repo.now};`, 'generator');
      return { shell: `npm run generate ${repo.now}` };
    },
  ],
  note: [2, (_, n) => ({ shell: 'echo note >notes.log', ...(n % 2 && { edit: 'notes.log' }) })],
  look: [3, (_, n) => ({ shell: pick(['ls', 'git status --short', 'git diff', 'report'], n) })],
  test: [9, (repo) => run(repo, repo.log.tests, 'npm test')],
  lint: [7, (repo) => run(repo, repo.log.lints, 'npm run lint')],
  commit: [
    8,
    (repo) => {
      if (repo.dirty.length === 0) return;
      repo.log.commits.push({ at: repo.now, versions: repo.dirty });
      repo.branches[repo.here.branch] = { tree: repo.here.tree, parent: repo.head };
      return { shell: `git add -A && git commit -qm c${repo.now}` };
    },
  ],
  stash: [
    3,
    (repo) => {
      if (repo.dirty.length === 0) return;
      repo.stashes.push({ base: repo.head.tree, versions: repo.dirty });
      repo.here.tree = repo.head.tree;
      return { shell: 'git stash -qu' };
    },
  ],
  pop: [
    6,
    (repo) => {
      const { base, versions } = repo.stashes.at(-1) ?? {};
      if (!base || repo.dirty.length > 0 || differing(base, repo.head.tree).length > 0) return;
      repo.stashes.pop();
      repo.here.tree = { ...repo.here.tree, ...Object.fromEntries(versions.map((version) => [version.path, version])) };
      return { shell: 'git stash pop -q' };
    },
  ],
  drop: [1, (repo) => repo.stashes.pop() && { shell: 'git stash drop -q' }],
  discard: [
    1,
    (repo) => {
      repo.log.discards.push({ at: repo.now });
      repo.here.tree = repo.head.tree;
      return { shell: 'git reset -q --hard && git clean -qfd' };
    },
  ],
  branch: [
    7,
    (repo, n) => {
      const name = branchOf(n);
      if (!(name in repo.branches)) {
        repo.branches[name] = repo.head;
        repo.here.branch = name;
        return { shell: `git checkout -q -b ${name}` };
      }
      if (!repo.isFree(name) || repo.dirty.length > 0) return;
      Object.assign(repo.here, { branch: name, tree: repo.branches[name].tree });
      return { shell: `git checkout -q ${name}` };
    },
  ],
  merge: [
    3,
    (repo, n) => {
      const name = pick(Object.keys(repo.branches), n);
      const other = repo.branches[name];
      if (other === repo.head || !descends(other, repo.head) || repo.dirty.length > 0) return;
      repo.branches[repo.here.branch] = other;
      repo.here.tree = other.tree;
      return { shell: `git merge -q --ff-only ${name}` };
    },
  ],
  deleteBranch: [
    1,
    (repo, n) => {
      const name = branchOf(n);
      return repo.isFree(name) && delete repo.branches[name] && { shell: `git branch -qD ${name}` };
    },
  ],
  worktree: [
    2,
    (repo, n) => {
      if (repo.checkouts.length > 1) return void (repo.here = repo.checkouts.find((other) => other !== repo.here));
      repo.branches.side = repo.head;
      repo.checkouts.push((repo.here = { folder: pick(WORKTREES, n), branch: 'side', tree: repo.branches.side.tree }));
      return { shell: `git worktree add -q -b side ${repo.here.folder}` };
    },
  ],
};

const named = (move) =>
  fc.record({ move, n: fc.nat(999), m: fc.nat(999), joinsLine: fc.nat(3).map((number) => number === 0) });
const anyMove = named(
  fc.oneof(...Object.entries(MOVES).map(([name, [weight]]) => ({ weight, arbitrary: fc.constant(name) }))),
);
const some = (most) => fc.array(anyMove, { maxLength: most, size: 'max' });
const just = (name) => named(fc.constant(name));

/** Some sequences check the work near its end or near a commit, where the verdict turns on one or two moves. */
export const sequences = fc
  .noBias(
    fc.oneof(
      fc.tuple(some(24)),
      fc.tuple(some(16), just('test'), some(3)),
      fc.tuple(some(6), just('lint'), some(2), just('commit'), some(10)),
    ),
  )
  .map((parts) => parts.flat());

/** Plays a sequence on the model, and gives the agent's calls: the shell text of each, and the event that reports it. */
export function callsOf(sequence) {
  const repo = new Repo();
  const calls = [];
  for (const { move, n, m, joinsLine } of sequence) {
    repo.now++;
    const { folder } = repo.here;
    const { shell, edit } = MOVES[move][1](repo, n, m) || {};
    if (!shell) continue;
    const last = calls.at(-1);
    if (!edit && joinsLine && last?.event.command && last.folder === folder) {
      last.shell = last.event.command = `${last.shell} && ${shell}`;
      continue;
    }
    const line = folder === '.' ? shell : `cd ${folder} && ${shell}`;
    calls.push({ folder, shell: line, event: edit ? { edit: `${folder}/${edit}` } : { command: line } });
  }
  return { repo, calls };
}
