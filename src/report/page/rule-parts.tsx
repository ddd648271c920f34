/** @jsxImportSource preact */
import type { JSX } from 'preact';
import { formatPlace } from '../../errors.js';
import { clipLine } from '../../text/clip.js';
import type { RuleCell } from '../view/findings.js';
import type { Overview } from '../view/overview.js';
import { rewriteOf, type RuleResult, titleOf } from '../view/rules.js';
import { Prose } from './parts.js';

/** A rule's text may hold anything, so its anchor is its place in the list. */
export function anchorsOf({ groups }: Overview): Map<RuleResult, string> {
  return new Map(groups.flatMap(({ results }) => results).map((rule, index) => [rule, `rule-${index + 1}`]));
}

export function RuleText({ rule }: { rule: RuleResult }): JSX.Element {
  return <Prose text={clipLine(titleOf(rule), 240)} />;
}

export function RulePlace({ rule }: { rule: RuleResult }): JSX.Element {
  const under = rule.section ? `, under “${clipLine(rule.section, 50)}”` : '';
  const where = rule.place ? formatPlace(rule.place) + under : 'in no instruction file';
  return (
    <small>{rewriteOf(rule) === undefined ? where : `new wording for ${where}: “${clipLine(rule.text, 240)}”`}</small>
  );
}

export function CellFigures({ cell: { column, tone, text, aside } }: { cell: RuleCell }): JSX.Element {
  return (
    <span class={`cell ${tone}`}>
      <span class="column">{column}</span> <b>{text}</b> {aside && <small>{aside}</small>}
    </span>
  );
}
