import { extname } from 'node:path';
import { stringify } from 'yaml';
import { literalPattern } from '../../checks/matchers/literal.js';
import type { Offer } from '../../report/view/view.js';
import { isKind, type Leaf, regexOf } from '../../suite/leaves.js';
import type { Check } from '../../suite/types.js';
import { shellWord } from '../../text/escape.js';
import { inertLine } from '../../text/terminal.js';

const LANGUAGES: Record<string, string> = {
  '.ts': 'TypeScript',
  '.mts': 'TypeScript',
  '.cts': 'TypeScript',
  '.tsx': 'Tsx',
  '.js': 'JavaScript',
  '.jsx': 'JavaScript',
  '.mjs': 'JavaScript',
  '.cjs': 'JavaScript',
  '.py': 'Python',
  '.go': 'Go',
  '.rs': 'Rust',
};

/**
 * The lint rule or git hook that a check already spells out. Nothing where it would not mean the same: a hook that
 * ignored a `when` would refuse good commits. `places` are the files where trials broke the rule.
 */
export function enforcementOf(check: Check, places: readonly string[], cwd?: string): Offer[] {
  if (check.when || check.where || check.turn || check.matcher === undefined) return [];
  const leaf = check.matcher as Leaf;
  const forbids = check.quantifier === 'must_not';
  if (isKind(leaf, 'ast') && forbids) return lintRule(check, leaf.ast, places);
  if (isKind(leaf, 'run')) return commandHook(check, leaf.run, cwd);
  if (check.in === 'files' && isKind(leaf, 'glob') && forbids && !check.paths) {
    const filter = { added: 'A', modified: 'M', deleted: 'D', any: 'AMD' }[check.change ?? 'any'];
    const staged = `git diff --cached --no-renames --diff-filter=${filter} --quiet -- ${pathspecs([leaf.glob])}`;
    return [hook('pre-commit', check, staged)];
  }

  const pattern = typeof leaf === 'string' ? literalPattern(leaf) : isKind(leaf, 'regex') && regexOf(leaf);
  if (!pattern) return [];
  const test = `node -e ${shellWord(`process.exit(${String(pattern)}.test(fs.readFileSync(0, "utf8").trimEnd()) === ${forbids} ? 1 : 0)`)}`;
  if (check.in === 'commits') {
    // One commit of several is enough for a `must`, but a hook sees one at a time.
    if (check.quantifier === 'must') return [];
    const part = check.part === 'body' ? 'tail -n +3' : 'head -n 1';
    // `git commit --verbose` puts the diff below a line of scissors.
    return [
      hook('commit-msg', check, `sed '/^. -* >8 -*$/,$d' "$1" | git stripspace --strip-comments | ${part} | ${test}`),
    ];
  }
  if (check.in !== 'code' || !forbids) return [];
  const added = `git diff --cached --no-color --no-ext-diff -U0 --output-indicator-new='>' -- ${pathspecs(check.paths ?? [])} | sed -n 's/^>//p'`;
  return [hook('pre-commit', check, `${added} | ${test}`)];
}

/** A hook has no evidence file and no new commit to look at, so a command that needs either gets no hook. */
function commandHook(check: Check, command: string, cwd?: string): Offer[] {
  if (/BENCH_EVIDENCE|\bgit (?:log|show|rev-list|status)\b|\bHEAD\b/.test(command) || check.in === 'commits') return [];
  const run = `(${cwd ? `cd ${shellWord(`./${cwd}`)} || exit 127; ` : ''}BENCH_BASE=HEAD sh -c ${shellWord(command)})`;
  const outcomes = check.quantifier === 'must_not' ? '0 | 126 | 127) false ;; *) true' : '0 | 77) true ;; *) false';
  return [hook('pre-commit', check, `${run}\ncase $? in ${outcomes} ;; esac`)];
}

function lintRule({ id, rule, paths }: Check, ast: string | object, places: readonly string[]): Offer[] {
  const language = [...places, ...(paths ?? [])].map((place) => LANGUAGES[extname(place)]).find(Boolean);
  if (!language) return [];
  const matcher = typeof ast === 'string' ? { rule: { pattern: ast } } : 'rule' in ast ? ast : { rule: ast };
  const scope = { files: globsOf(paths, false), ignores: globsOf(paths, true) };
  const content = stringify({ id, language, severity: 'error', message: rule ?? id, ...scope, ...matcher });
  const text = 'An ast-grep rule that enforces it. Run `ast-grep scan --rule enforce.yml` in CI or a hook.';
  return [{ file: 'enforce.yml', text, content }];
}

function hook(name: string, { id, rule }: Check, test: string): Offer {
  const refusal = shellWord(inertLine(`Refused by the rule: ${rule ?? id}`));
  return {
    file: name,
    text: `A script that enforces it. Save it in your repo, and add \`sh FILE "$@" || exit 1\` to your ${name} hook.`,
    content: `#!/bin/sh\n${test} && exit 0\nprintf '%s\\n' ${refusal} >&2\nexit 1\n`,
  };
}

function pathspecs(patterns: readonly string[]): string {
  const [kept = [], excluded = []] = [globsOf(patterns, false), globsOf(patterns, true)];
  return [...kept.map((glob) => `:(glob)${glob}`), ...excluded.map((glob) => `:(glob,exclude)${glob}`)]
    .map(shellWord)
    .join(' ');
}

/**
 * Turns gitignore patterns into globs. One with no inner slash matches at any depth, and a folder covers its content.
 */
function globsOf(patterns: readonly string[] = [], negated: boolean): string[] | undefined {
  const globs = patterns
    .filter((pattern) => pattern.startsWith('!') === negated)
    .map((pattern) => pattern.replace(/^!/, '').replace(/\/$/, ''))
    .map((pattern) => (pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`))
    .flatMap((glob) => (glob.endsWith('**') ? [glob] : [glob, `${glob}/**`]));
  return globs.length > 0 ? globs : undefined;
}
