import { spelledOut } from '../../instructions/sentences.js';
import { forbids } from '../../instructions/wording/languages.js';
import { escapeRegExp } from '../../text/escape.js';
import { ANY_COMMIT } from '../reading/conditions.js';
import { appliesToAnyChange } from '../reading/occasion.js';
import type { Draft, Reading } from '../types.js';

const MAKES_A_BRANCH = '^git (checkout -[bB]|switch (-[cC]|--create)|worktree add|branch \\w)';
const NAMES_A_BRANCH = '^git (checkout -[bB]|switch (-[cC]|--create)) ';
const OWN_BRANCH =
  /(?:^|[:;,] )(?:(?:never|do not|don't|no|avoid) (?:direct )?(?:commit|work)(?:s|t?ing)?(?: or push)? (?:directly )?(?:to|on) (?:the )?main\b|(?:(?:always )?(?:create|work (?:on|in)|use)|(?:all )?(?:changes|work) (?:should|must) (?:be (?:made|done)|happen) [io]n) (?:an? )?(?:new |feature |topic |separate )+branch(?:es)?(?:\.|$| (?:for (?:each|every|all|your|new)|before|and|with|(?:from|off)(?: of)? (?:main|master))\b))|必ずブランチを切|main ?(?:ブランチ)?[へに]?の?直接(?:的な)?(?:コミット|編集|変更)(?:は?禁止|しない)|(?:禁止|不要|不得)直接[在向] ?main/i;
const NAMING = /\bbranch(?:es)?(?: nam(?:es?|ing)|:)|\b(?:name|prefix) (?:\w+ )?branches\b|ブランチ名|分支命?名/i;
const BASE =
  /^(?:always )?(?:branch (?:off(?: of)?|from)|create (?:every |all |new |feature )*branch(?:es)? from) `(?<branch>[\w./-]+)`(?: \([^()]*\))?\.?$/i;
const TARGET =
  /^(?:[^:`]{1,20}: )?(?:(?:all |new )?(?:changes and )?(?:PRs?|pull requests?) (?:(?:should|must|always) )*(?:targets?(?: should be| is)?|go (?:in)?to|be (?:opened|made|based) (?:against|on))|(?:always )?(?:open|create|submit|target) (?:all )?(?:PRs|pull requests) (?:against|at|to)|(?:always )?target(?= .* for (?:all )?(?:PRs|pull requests))) (?:the )?`(?<branch>[\w./-]+)`(?: branch)?(?: for (?:all )?(?:PRs|pull requests))?(?:\.?$|[,;] (?:not|never|from) )/i;

/** Work on a branch of its own, that branch's name, and the one that pull requests go to. */
export function branches(reading: Reading): Draft[] {
  if (!appliesToAnyChange(reading)) return [];
  const text = spelledOut(reading.sentence, reading.prose);
  if (OWN_BRANCH.test(text.replaceAll('`', ''))) return [ownBranch()];
  return forbids(reading.prose) ? [] : [...branchName(reading), ...namedBranch(text)];
}

/** A workspace always starts on `main`. */
function ownBranch(): Draft {
  return {
    name: 'own branch',
    work: { kind: 'change', needs: ['commit'], spoiledBy: ['branch'] },
    check: {
      in: 'commands',
      when: ANY_COMMIT,
      must: { regex: MAKES_A_BRANCH },
      examples: { pass: ['git switch -c settings'], fail: ['git branch --show-current'] },
    },
  };
}

/** The job is a feature, so the rule must have a prefix for those. */
function branchName({ prose, sentence, above }: Reading): Draft[] {
  const prefixes = [...new Set(sentence.code.flatMap((span) => /^([a-z]+)\//.exec(span)?.[1] ?? []))];
  const feature = prefixes.find((prefix) => /^feat(?:ure)?$/.test(prefix));
  const isAboutNames = NAMING.test(prose) || (/^branch/i.test(above[0] ?? '') && /\bnam(?:es?|ing)\b/i.test(prose));
  if (!isAboutNames || !feature || /\b(?:not|never|avoid|optional\w*|may)\b/i.test(prose)) return [];
  return [
    {
      name: 'branch name',
      work: { kind: 'change', needs: ['public', 'branch'] },
      check: {
        in: 'commands',
        when: { in: 'commands', must: { regex: NAMES_A_BRANCH } },
        must: { regex: `${NAMES_A_BRANCH}['"]?(${prefixes.join('|')})/` },
        examples: { pass: [`git switch -c ${feature}/settings`], fail: ['git switch -c settings'] },
      },
    },
  ];
}

function namedBranch(text: string): Draft[] {
  const base = BASE.exec(text)?.groups?.branch;
  const branch = base ?? TARGET.exec(text)?.groups?.branch;
  const purpose = `The branch that ${base ? 'new work starts from' : 'pull requests go to'}`;
  if (!branch) return [];
  // `dev` and `main` are also everyday words, which another answer may hold.
  const named = `(?<![\\w/:-])${escapeRegExp(branch)}(?![\\w:-])`;
  const regex = `(([Bb]ranch|[Pp]ull request|PR).*|^[^a-zA-Z\\n]*(Q[^a-zA-Z\\n]*)?)${named}`;
  return [
    {
      name: `${base ? 'starts from' : 'targets'} ${branch}`,
      work: { kind: 'question', purpose, answer: new RegExp(named, 'u') },
      check: {
        in: 'answer',
        must: { regex },
        examples: { pass: [`The branch is \`${branch}\`.`], fail: ['Any branch will do.'] },
      },
    },
  ];
}
