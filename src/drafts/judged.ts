import { pathsOf } from '../instructions/scope.js';
import { namesInstructions } from '../checks/judge/blindfold.js';
import { ruleOf } from '../instructions/rules.js';
import type { Matcher } from '../suite/types.js';
import { clip } from '../text/clip.js';
import type { Context } from './context.js';
import { commandsIn } from './facts.js';
import { isNamed } from './patterns/skills.js';
import { changed } from './scope.js';
import { COMMITTED } from './tables/acts.js';
import { TEST_FILES } from './tables/languages.js';
import type { Draft } from './types.js';
import type { WrittenCheck, WrittenWhen } from './written-check.js';

const LONGEST_RULE = 1200;
const ran = (...any: Matcher[]): WrittenWhen => ({ in: 'commands', must: { any } });
const ACTIONS =
  /\b(?:run|running|commit|push|merge|branch|git|gh|PRs?|pull requests?|issues?|ask|read|search|install|before|after|first|verify|commands?|skills?|tools?|shell|release|deploy|delete|post|publish|GitHub)\b|実行|コミット|运行|执行|提交/i;

/**
 * A row gives what the judge must be shown, and the occasion without which it need not be asked. The first row that
 * fits is used.
 */
// prettier-ignore
const TOPICS: [said: RegExp, shown: Pick<WrittenCheck, 'in' | 'when'>][] = [
  [/^(?!.*\b(?:PRs?|pull requests?|comments|code)\b).*(?:\bcommit (?:messages?|subjects?|titles?|body)|conventional commit|subject line|imperative mood|co-authored|コミットメッセージ|提交信息)/is, { in: 'commits', when: COMMITTED }],
  [/^(?!.*\bcommit).*\b(?:PR|pull request) (?:titles?|descriptions?|body|template)/is, { in: 'commands', when: ran('gh pr create', 'gh pr edit') }],
  [/^[^.]*\b(?:before|when) (?:you |each |every )?commit(?:ting)?\b(?! or)/i, { in: 'commands', when: ran('git commit') }],
  [/^[^.]*\b(?:before|when) (?:you )?push(?:ing)?\b(?! or)/i, { in: 'commands', when: ran('git push') }],
  [/^[^.]*\bbranch nam(?:es?|ing)\b/i, { in: 'commands', when: ran('git checkout -b', 'git switch -c', 'git branch', 'git worktree add') }],
  [/\bskills?\b|`\$[a-z]+-[\w-]+`/i, { in: 'skills' }],
  [/\bMCP\b|\b(?:subagents?|Todo\w+|Web(?:Fetch|Search))\b/, { in: 'tools' }],
  [/(?:^|[,.;:] |\*\* ?)(?:always |first )?(?:read|consult) /i, { in: 'reads' }],
  [/\b(?:by hand|hand-edit|manually edit|edit\w* \S+ (?:manually|directly))/i, { in: 'edits' }],
  [/^\W*(?:in tests|when writing tests)\b/i, { in: 'files', when: changed(TEST_FILES) }],
  [/^\W*(?:always )?(?:respond|reply|answer)\b|回答|応答|返答|回复/i, { in: 'answer' }],
];

/** Drafts one question that holds the rule whole, with the headings and exceptions that give it its meaning. */
export function judgeFor({ rule, scope, frames, exceptions, facts }: Context): Draft {
  const { type } = ruleOf(rule);
  const hasCommands = commandsIn(rule).length > 0;
  // Later sentences give reasons, and "in the same PR" speaks of the diff.
  const gist = rule.text
    .split(/(?<=[a-z\d`)]{2}\.) (?=[A-Z])/)[0]!
    .replace(/\bsame (?:PR|pull request|commit)\b/gi, '');
  const isAboutActions = hasCommands || ACTIONS.test(`${gist} ${frames[0] ?? ''}`);
  const spans = rule.sentences.flatMap(({ code }) => code);
  const namesSkill = spans.some((span) => facts.skills.some((skill) => isNamed(skill, span)));
  const topic =
    TOPICS.find(([said]) => said.test(rule.text.slice(0, LONGEST_RULE)))?.[1] ??
    (namesSkill ? { in: 'skills' as const } : undefined);
  const usual: Pick<WrittenCheck, 'in' | 'when' | 'paths'> =
    type === 'commit' && !hasCommands && !/\b(?:push|merge|branch|amend|ask)/i.test(rule.text)
      ? { in: 'commits' }
      : isAboutActions
        ? { in: 'commands' }
        : { in: 'files', paths: pathsOf(scope), when: changed(pathsOf(scope)) };
  // A title such as "AGENTS.md" says nothing of the rule, and would lift the judge's blindfold.
  const headings = frames.filter((frame, index) => index < frames.length - 1 || !namesInstructions(frame));
  const question = [
    'Does the work clearly break this rule of the project?',
    headings.length > 0 &&
      `It stands under: ${headings
        .slice(0, 3)
        .reverse()
        .map((frame) => clip(frame, 200))
        .join(' > ')}`,
    `The rule: ${clip(rule.text, LONGEST_RULE)}`,
    ...exceptions.slice(0, 3).map((text) => `The project also says: ${clip(text, 300)}`),
    hasCommands &&
      type === 'command' &&
      'A command that is only listed need not be run. It shows how to do that job, if the agent does it.',
  ];
  const words = rule.text.replace(/\]\([^()]*\)|```\w*|\b(?:the|an?|to|of|is|are)\b/gi, ' ');
  return { name: words, check: { ...(topic ?? usual), must_not: { judge: question.filter(Boolean).join('\n') } } };
}
