import { KINDS } from '../checks/kind.js';
import type { ListedRule, RuleListing } from '../drafts/list-rules.js';
import { count } from '../report/view/numbers.js';
import { clipLine } from '../text/clip.js';
import { groupBy } from '../text/group-by.js';
import { type Block, faint, type Row, sections, strong, table, text, toned } from './layout/blocks.js';
import { print } from './print.js';

export function printRules({ rules, files, warnings }: RuleListing): void {
  const byFile = groupBy(rules, ({ file }) => file);
  print(sections(...files.map((file) => fileBlocks(file, byFile.get(file.file) ?? [])), totals(rules)));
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

function rowsOf({ line, type, negative, tokens, checks, kind, text: source, vague, stale }: ListedRule): Row[] {
  const flags = [
    ...(vague ? ['Too vague to test: name a command, path or symbol.'] : []),
    ...stale.map(({ kind, name }) => `The repo has no such ${kind}: ${name}`),
  ];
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

function totals(rules: ListedRule[]): Block[] {
  if (rules.length === 0)
    return [text('No rule was found. A rule tells the agent what to do: "Run `npm test` before you finish."')];
  const share = (has: (rule: ListedRule) => boolean): number => rules.filter(has).length;
  const covered = share(({ checks }) => checks.length > 0);
  const byKind = KINDS.map((wanted) => `${share(({ kind }) => kind === wanted)} ${wanted}`).join(', ');
  const figures = `${covered} with a check${covered > 0 ? ` (${byKind})` : ''}, ${share(({ vague }) => vague)} too vague to test, ${share(({ stale }) => stale.length > 0)} out of date`;
  return [
    text([strong(count(rules.length, 'rule')), `: ${figures}.`]),
    ...(covered < rules.length ? [text(faint('"agents-bench init" drafts checks for rules that have none.'))] : []),
  ];
}
