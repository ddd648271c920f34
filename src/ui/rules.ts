import { KINDS } from '../checks/kind.js';
import type { ListedRule, RuleListing } from '../drafts/list-rules.js';
import { count } from '../report/view/numbers.js';
import { clipLine } from '../text/clip.js';
import { groupBy } from '../text/group-by.js';
import { type Block, faint, type Row, sections, strong, table, text, toned } from './layout/blocks.js';
import { print } from './print.js';
import { problemBlocks } from './problems.js';

export function printRules({ rules, files, skills, problems, warnings }: RuleListing): void {
  const byFile = groupBy(rules, ({ file }) => file);
  const listed = files.map((file) => fileBlocks(file, byFile.get(file.file) ?? []));
  print(sections(...listed, skillBlocks(skills), problemBlocks(problems), totals(rules, problems)));
  printWarnings(warnings);
}

export function printProblems({ files, skills, problems, warnings }: RuleListing): void {
  const read = `${count(files.length, 'instruction file')} and ${count(skills.length, 'skill')}`;
  const hint = faint('If a line is right as it is, end it with <!-- agents-bench-ignore -->.');
  print(
    problems.length > 0
      ? sections(problemBlocks(problems), [text(hint)])
      : [text(`Nothing was found that the repo contradicts, in ${read}.`)],
  );
  printWarnings(warnings);
}

export function printWarnings(warnings: readonly string[]): void {
  print(
    warnings.map((warning) => text(warning, toned('warn', 'Warning: '))),
    process.stderr,
  );
}

export function ruleInBrief(source: string, length: number): string {
  return clipLine(source.replace(/```\w*|\*\*/g, ''), length);
}

function fileBlocks({ file, tokens, link, importedBy }: RuleListing['files'][number], rules: ListedRule[]): Block[] {
  if (link !== undefined) return [text([strong(file), faint(`  a link to ${link}`)])];
  const facts = [count(rules.length, 'rule'), count(tokens, 'token'), importedBy && `imported by ${importedBy}`];
  const title = text([strong(file), faint(`  ${facts.filter(Boolean).join(', ')}`)]);
  if (rules.length === 0) return [title];
  const checked = rules.some(({ checks }) => checks.length > 0);
  const header = ['Line', 'Type', 'Asks', 'Tokens', ...(checked ? ['Checks', 'Kind'] : ['', '']), 'Rule'].map(faint);
  return [title, table([header, ...rules.flatMap(rowsOf)], '  ')];
}

function skillBlocks(skills: RuleListing['skills']): Block[] {
  if (skills.length === 0) return [];
  const always = skills.reduce((sum, { tokens }) => sum + tokens.always, 0);
  const header = ['Skill', 'Tokens always', 'On use', 'File'].map(faint);
  const rows = skills.map(({ name, tokens, file }) => [
    clipLine(name, 64),
    String(tokens.always),
    String(tokens.onUse),
    file,
  ]);
  const facts = `  ${count(skills.length, 'skill')}, whose names and descriptions take ${count(always, 'token')}`;
  return [text([strong('Skills'), faint(facts)]), table([header, ...rows], '  ')];
}

function rowsOf({ line, type, negative, tokens, checks, kind, text: source, vague }: ListedRule): Row[] {
  const flags = vague ? ['Too vague to test: name a command, path or symbol.'] : [];
  const wording = ruleInBrief(source, 120);
  return [
    [
      String(line),
      type,
      negative ? "don't" : 'do',
      String(tokens),
      toned('good', checks.join(' ')),
      kind ?? '',
      wording,
    ],
    ...flags.map((flag) => ['', '', '', '', '', '', toned('warn', `! ${flag}`)]),
  ];
}

function totals(rules: ListedRule[], problems: RuleListing['problems']): Block[] {
  if (rules.length === 0)
    return [text('No rule was found. A rule tells the agent what to do: "Run `npm test` before you finish."')];
  const share = (has: (rule: ListedRule) => boolean): number => rules.filter(has).length;
  const covered = share(({ checks }) => checks.length > 0);
  const byKind = KINDS.map((wanted) => `${share(({ kind }) => kind === wanted)} ${wanted}`).join(', ');
  const figures = `${covered} with a check${covered > 0 ? ` (${byKind})` : ''}, ${share(({ vague }) => vague)} too vague to test`;
  return [
    text([strong(count(rules.length, 'rule')), `: ${figures}. ${count(problems.length, 'statement')} out of date.`]),
    ...(covered < rules.length ? [text(faint('"agents-bench init" drafts checks for rules that have none.'))] : []),
  ];
}
