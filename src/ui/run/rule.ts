import { formatPlace } from '../../errors.js';
import { cellText } from '../../report/view/findings.js';
import { count } from '../../report/view/numbers.js';
import type { Overview } from '../../report/view/overview.js';
import { othersText, type RuleResult, rewriteOf, titleOf } from '../../report/view/rules.js';
import { clipLine } from '../../text/clip.js';
import { type Block, faint, type Span, strong, text, toned } from '../layout/blocks.js';

export function ruleLine(rule: RuleResult, longest = 140): Span[] {
  const place = rule.place ? formatPlace(rule.place) : 'in no instruction file';
  return [
    strong(clipLine(titleOf(rule), longest)),
    faint(` (${rewriteOf(rule) === undefined ? '' : 'new wording for '}${place})`),
  ];
}

export function cardBlocks({ cards, moreCards }: Overview): Block[] {
  if (cards.length === 0) return [];
  return [
    text(strong('What to change first')),
    ...cards.flatMap((card, index) => {
      const cells = card.rule.cells.flatMap((cell, at) => [
        `${at > 0 ? '   ' : ''}${cell.column}: `,
        toned(cell.tone, cellText(cell)),
      ]);
      return [
        text(ruleLine(card.rule), `${index + 1}. `),
        ...(cells.length > 0 ? [text(cells, '   ')] : []),
        text([card.advice, faint(` ${othersText(card)}`)], '   '),
      ];
    }),
    ...(moreCards > 0 ? [text(faint(`There is advice for ${count(moreCards, 'more rule')} in the full list.`))] : []),
  ];
}
