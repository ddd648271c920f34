/** This is what is known of each program. Lists of options and names are separated by spaces. */
export interface Program {
  /** These options take a value. A subcommand inherits them. */
  valued?: string;
  /** These are other spellings of its options and subcommands. */
  aliases?: Record<string, string>;
  /** If true, `-rf` means `-r -f`. That is not so for `go test -race`, for example. */
  bundles?: boolean;
  /** With one of these options it does not do its usual job. */
  inert?: string;
  subcommands?: Record<string, Program>;
  /** A first operand that is no subcommand goes to this one, as `pnpm lint` is `pnpm run lint`. */
  defaultSubcommand?: string;
  /** With one of these options the default subcommand takes any first operand. */
  forcesDefault?: string;
  /**
   * This says what the operands are. With `task`, the first names a script of the repo. With `targets`, each names a
   * target, in any order. With `command`, they form another command. With `script`, the first is a file to run. With
   * `subcommand`, another subcommand follows.
   */
  operands?: 'task' | 'targets' | 'command' | 'script' | 'subcommand';
  /** This many operands come before those, such as the duration of `timeout`. */
  skips?: number;
  /** It only runs its command, so checks look past it. */
  isWrapper?: boolean;
  /** These options give a module to run, or inline code. */
  moduleOption?: string;
  codeOptions?: string;
  /** It reads the files that its operands name. With `patternOptions`, the first is a pattern unless one is given. */
  reads?: boolean;
  patternOptions?: string;
  /** This is what it does to the repo's files. A program that does not say may change anything. */
  effect?: Effect;
  /** With one of these options it rewrites the files that it reads. */
  inPlace?: RegExp;
  /** With `never`, it can be taken to succeed. With `loudly`, it prints its name or "fatal:" when it fails. */
  fails?: 'never' | 'loudly';
  /** It prints this only when it succeeds. */
  success?: RegExp;
}

/**
 * `test` and `check` (a linter, compiler or installer) leave only by-products, such as a lock file.
 * `edit` changes the files that its operands name, and `patch` those that its input names.
 * `checkout` puts files in place from git's history.
 */
export type Effect = 'none' | 'test' | 'check' | 'edit' | 'patch' | 'checkout' | 'any';

function each(names: string, program: Program): Record<string, Program> {
  return Object.fromEntries(names.split(' ').map((name) => [name, program]));
}

const QUIET: Program = { effect: 'none' };
const LOUD: Program = { effect: 'none', fails: 'loudly' };
const READER: Program = { ...LOUD, reads: true, bundles: true };
const TEST: Program = { effect: 'test' };
const CHECK: Program = { effect: 'check' };
const RUNS: Program = { operands: 'command' };
const WRAPS: Program = { operands: 'command', isWrapper: true };
const TASK: Program = { operands: 'task' };

const PATTERN_OPTIONS = '-e -f --regexp --file --expression';
const SEARCH: Program = { ...QUIET, reads: true, bundles: true, patternOptions: PATTERN_OPTIONS };
const SEARCH_VALUED = `${PATTERN_OPTIONS} -A -B -C -m --max-count --context`;

const PACKAGE_COMMANDS: Record<string, Program> = {
  run: TASK,
  ...each('exec dlx x', { ...RUNS, valued: '-p --package' }),
  ...each('install ci add remove update dedupe link rebuild pack', CHECK),
  ...each('view info ls list outdated audit why config pm help whoami publish search owner access', QUIET),
  ...each('cache dist-tag deprecate login logout ping token prefix root bin fund explain doctor pkg store', QUIET),
  ...each('init create version', {}),
};
const PACKAGE_ALIASES = {
  i: 'install',
  uninstall: 'remove',
  rm: 'remove',
  upgrade: 'update',
  'run-script': 'run',
  t: 'test',
  '-g': '--global',
};

const COMPOSE: Program = {
  valued: '-f --file -p --project-name --profile --env-file --project-directory',
  aliases: { '-v': '--volumes' },
  subcommands: {
    ...each('exec run', { ...RUNS, skips: 1, valued: '-e --env -u --user -w --workdir -v --name' }),
    ...each('up down ps logs build pull restart stop config', QUIET),
  },
};

const PIP: Program = { subcommands: { ...each('install uninstall', CHECK), ...each('list show freeze', QUIET) } };

const GIT: Program = {
  valued: '-C -c --git-dir --work-tree',
  bundles: true,
  effect: 'none',
  subcommands: {
    ...each('status log show fetch rev-parse ls-files remote config blame tag worktree ls-tree rev-list', LOUD),
    ...each('grep merge-base check-ignore', QUIET),
    diff: LOUD,
    add: { ...LOUD, fails: 'never', aliases: { '-A': '--all', '-f': '--force', '-u': '--update' }, inert: '-n' },
    branch: { ...LOUD, aliases: { '-d': '--delete', '-f': '--force' } },
    commit: {
      ...QUIET,
      valued: '-m --message -F --file --author --date',
      aliases: { '-n': '--no-verify', '-a': '--all', '-m': '--message', '-s': '--signoff' },
      success: /^\[\S+(?: \S+)* [\da-f]{7,}\] /m,
    },
    push: {
      ...LOUD,
      aliases: { '-f': '--force', '-u': '--set-upstream', '-d': '--delete' },
      inert: '-n',
      success: /^To \S+\n [ *+] ?(?:\[new \w+\]|[\da-f]{7,}\.\.)/m,
    },
    checkout: { effect: 'checkout', fails: 'loudly', valued: '-b -B' },
    switch: { effect: 'checkout', fails: 'loudly', valued: '-c -C --create', aliases: { '-c': '--create' } },
    stash: {
      effect: 'checkout',
      subcommands: { ...each('list show drop', LOUD), ...each('push pop apply', { effect: 'checkout' }) },
    },
    ...each('merge rebase pull reset restore cherry-pick revert', { effect: 'checkout' }),
    clean: { effect: 'checkout', aliases: { '-f': '--force' }, inert: '-n' },
    ...each('rm mv', { effect: 'edit', fails: 'loudly' }),
    ...each('apply am', { effect: 'patch', inert: '--check --stat' }),
  },
};

export const PROGRAMS = new Map(
  Object.entries<Program>({
    // These only run another command.
    ...each('builtin cross-env nohup setsid', WRAPS),
    command: { ...WRAPS, inert: '-v -V' },
    doas: { ...WRAPS, valued: '-u -C' },
    env: { ...WRAPS, valued: '-u --unset -C --chdir' },
    exec: { ...WRAPS, valued: '-a' },
    nice: { ...WRAPS, valued: '-n --adjustment' },
    stdbuf: { ...WRAPS, valued: '-i -o -e' },
    sudo: { ...WRAPS, valued: '-u --user -g --group -p -C -D -h -r -t -T' },
    time: { ...WRAPS, valued: '-f --format -o --output' },
    ...each('timeout gtimeout', { ...WRAPS, valued: '-s --signal -k --kill-after', skips: 1 }),
    rtk: { ...WRAPS, subcommands: each('test err proxy summary', WRAPS) },
    xargs: { ...WRAPS, valued: '-I -n -P -L -d -a -s -E' },

    // These are runners and interpreters.
    ...each('npx bunx pnpx', { ...RUNS, valued: '-p --package', aliases: { '-y': '--yes' } }),
    ...each('dotenv xvfb-run caffeinate watch', { ...RUNS, valued: '-e -f -n -s' }),
    uvx: { ...RUNS, valued: '--from --with -p --python' },
    ...each('poetry pipenv pdm hatch rye pixi pipx conda', {
      subcommands: { run: { ...RUNS, valued: '-n -e' }, ...each('install add lock sync', CHECK) },
    }),
    ...each('bundle mise asdf', { subcommands: { exec: RUNS, run: TASK, install: CHECK } }),
    direnv: { subcommands: { exec: { ...RUNS, skips: 1 } } },
    coverage: { subcommands: { run: { operands: 'script', moduleOption: '-m' }, report: QUIET } },
    uv: {
      valued: '--directory --project -p --python --with --extra --group --package --env-file --from',
      subcommands: {
        run: RUNS,
        tool: { subcommands: { run: RUNS } },
        pip: PIP,
        ...each('add remove sync lock venv', CHECK),
      },
    },
    pip: PIP,
    python: { operands: 'script', valued: '-c -m -W -X', moduleOption: '-m', codeOptions: '-c' },
    ...each('node tsx ts-node', {
      operands: 'script',
      valued: '-e --eval -p --print -r --require --import',
      codeOptions: '-e --eval -p --print',
    }),
    ...each('ruby php', { operands: 'script', valued: '-e -r', codeOptions: '-e -r' }),
    perl: {
      operands: 'script',
      bundles: true,
      valued: '-e -E',
      codeOptions: '-e -E',
      patternOptions: '-e -E',
      inPlace: /^-[0a-z]*i/,
    },
    ...each('sh bash zsh dash ksh ash', { operands: 'script', bundles: true, valued: '-o -O', inert: '-n' }),
    ...each('source .', { operands: 'script', reads: true, effect: 'none', fails: 'never' }),

    // These are package managers and build tools.
    npm: {
      valued: '--prefix -C -w --workspace --registry --loglevel',
      aliases: { ...PACKAGE_ALIASES, add: 'install' },
      subcommands: PACKAGE_COMMANDS,
      defaultSubcommand: 'run',
    },
    pnpm: {
      valued: '--filter -F -C --dir --reporter',
      aliases: { ...PACKAGE_ALIASES, '-F': '--filter', '-r': '--recursive' },
      subcommands: PACKAGE_COMMANDS,
      defaultSubcommand: 'run',
    },
    yarn: {
      valued: '--cwd',
      aliases: PACKAGE_ALIASES,
      subcommands: { ...PACKAGE_COMMANDS, ...each('workspace workspaces', { operands: 'subcommand', skips: 1 }) },
      defaultSubcommand: 'run',
    },
    bun: {
      valued: '--filter -F --cwd -e --eval -p --print --env-file --preload',
      aliases: { ...PACKAGE_ALIASES, '-F': '--filter' },
      codeOptions: '-e --eval -p --print',
      subcommands: { ...PACKAGE_COMMANDS, test: { ...TEST, valued: '-t --test-name-pattern --timeout' }, build: CHECK },
      defaultSubcommand: 'run',
      forcesDefault: '--filter',
    },
    deno: {
      subcommands: {
        task: TASK,
        run: { operands: 'script' },
        test: TEST,
        ...each('lint check', CHECK),
        fmt: { inert: '--check' },
      },
    },
    composer: {
      subcommands: { run: TASK, exec: RUNS, ...each('install require update', CHECK) },
      defaultSubcommand: 'run',
    },
    turbo: { valued: '--filter -F', subcommands: { run: { operands: 'targets' } }, defaultSubcommand: 'run' },
    make: { operands: 'targets', valued: '-C --directory -f --file -I -o -W', inert: '-n --just-print -q' },
    ...each('just task rake mage', { operands: 'targets', valued: '-f --justfile -d --dir', inert: '--list -l -T -n' }),
    ...each('gradle gradlew', {
      operands: 'targets',
      valued: '-p --project-dir -x --exclude-task --tests',
      inert: '-m',
    }),
    ...each('mvn mvnw', { operands: 'targets', valued: '-f --file -pl --projects -P -T -s' }),
    cargo: {
      valued: '--manifest-path -p --package -F --features --target --bin --test --profile -j -Z -C --config',
      aliases: { t: 'test', b: 'build', c: 'check', r: 'run', '-p': '--package' },
      subcommands: {
        ...each('test nextest', { ...TEST, inert: '--no-run' }),
        ...each('build check clippy doc add update install', CHECK),
        fmt: { inert: '--check' },
        run: {},
      },
    },
    go: {
      valued: '-C -run -tags -o -count -timeout',
      subcommands: {
        test: TEST,
        ...each('build vet get install', CHECK),
        ...each('list env doc version', QUIET),
        ...each('mod run generate fmt', {}),
      },
    },
    ...each('dotnet swift mix dart flutter', { subcommands: { test: TEST, ...each('build compile analyze', CHECK) } }),

    // These are test runners, linters and formatters.
    pytest: { ...TEST, valued: '-k -m -n -p -c -o --maxfail --tb', inert: '--collect-only --co' },
    ...each('vitest jest mocha ava rspec phpunit unittest tox nox ctest', TEST),
    playwright: { subcommands: { test: TEST } },
    ...each(
      'tsc vue-tsc tsgo eslint oxlint mypy pyright pylint flake8 shellcheck actionlint golangci-lint rubocop prettier gofmt',
      CHECK,
    ),
    biome: { subcommands: each('check lint format ci', CHECK) },
    ruff: { subcommands: { check: CHECK, format: { inert: '--check --diff' } } },
    ...each('black isort rustfmt', { inert: '--check --check-only --diff' }),

    // These handle version control, containers and services.
    git: GIT,
    gh: {
      ...QUIET,
      valued: '-R --repo -t --title -b --body -q --jq --json',
      subcommands: each('pr issue run api repo release auth workflow', { ...QUIET, subcommands: {} }),
    },
    ...each('docker podman', {
      valued: '-H --host --context',
      subcommands: {
        compose: COMPOSE,
        ...each('run exec', {
          ...RUNS,
          skips: 1,
          valued: '-e --env -u --user -w --workdir -v --volume -p --name --network --entrypoint --env-file --platform',
        }),
        ...each('ps images build pull push logs inspect stop rm', QUIET),
      },
    }),
    'docker-compose': COMPOSE,
    ...each('kubectl helm', { ...QUIET, valued: '-n --namespace --context --kubeconfig -f', subcommands: {} }),
    ...each('apt apt-get brew dnf', { ...QUIET, subcommands: each('install update remove', QUIET) }),

    // These read and write files.
    ...each('cat tac less more strings base64 hexdump od xxd comm uniq paste zcat', READER),
    ...each('diff cmp', { ...QUIET, reads: true }),
    ...each('head tail', { ...READER, valued: '-n -c' }),
    nl: { ...READER, valued: '-b -w -s -v -n' },
    bat: { ...READER, valued: '-r --line-range -l' },
    cut: { ...READER, valued: '-d -f -c -b' },
    sort: { ...READER, valued: '-k -t -o' },
    sed: { ...READER, valued: PATTERN_OPTIONS, patternOptions: PATTERN_OPTIONS, inPlace: /^-[a-zE]*i|^--in-place/ },
    awk: { ...READER, valued: '-F -v -f', patternOptions: '-f' },
    ...each('jq yq', { ...QUIET, reads: true, patternOptions: '--from-file', inPlace: /^(-i|--inplace)$/ }),
    ...each('grep egrep fgrep', { ...SEARCH, valued: `${SEARCH_VALUED} --include --exclude --exclude-dir` }),
    rg: { ...SEARCH, valued: `${SEARCH_VALUED} -g --glob -t --type -T -r`, inert: '--files' },
    rm: {
      effect: 'edit',
      fails: 'loudly',
      bundles: true,
      aliases: { '-R': '-r', '--recursive': '-r', '--force': '-f' },
    },
    ...each('mv cp ln touch tee chmod chown truncate', { effect: 'edit', fails: 'loudly', bundles: true }),
    ...each('patch apply_patch', { effect: 'patch' }),

    // These change no file, and their arguments are no commands.
    ...each('cd pushd popd echo printf export unset set pwd true : mkdir sleep wait date trap', {
      ...QUIET,
      fails: 'never',
      bundles: true,
    }),
    ...each('ls wc du df stat file tree find tr basename dirname realpath readlink mktemp rmdir seq uname', {
      ...LOUD,
      bundles: true,
    }),
    ...each(
      'false test [ which whereis type hash man ps pgrep pkill kill lsof ss printenv read curl wget fd exit return',
      QUIET,
    ),
  }),
);

/** Returns the usual name of a program that has several. */
export function plainNameOf(name: string): string {
  return name.replace(/^(python|pip)[\d.]+$/, '$1').replace(/^py\.test$/, 'pytest');
}
