/** @jsxImportSource preact */
import type { JSX } from 'preact';
import { count } from '../view/numbers.js';
import { type Card, failureBehind, othersText } from '../view/rules.js';
import { type PageProps, Prose, Section } from './parts.js';
import { Proof } from './proof.js';
import { anchorsOf, CellFigures, RulePlace, RuleText } from './rule-parts.js';

export function ChangeFirst({ view: { overview } }: PageProps): JSX.Element | null {
  if (!overview || overview.cards.length === 0) return null;
  const anchors = anchorsOf(overview);
  return (
    <Section title="What to change first">
      <ol class="pressing">
        {overview.cards.map((card) => (
          <RuleCard card={card} anchor={anchors.get(card.rule)!} />
        ))}
      </ol>
      {overview.moreCards > 0 && (
        <p class="soft">There is advice for {count(overview.moreCards, 'more rule')} below.</p>
      )}
    </Section>
  );
}

function RuleCard({ card, anchor }: { card: Card; anchor: string }): JSX.Element {
  const { rule, advice, finding } = card;
  const failure = failureBehind(card);
  return (
    <li class={`card padded stack ${rule.state === 'broken' ? 'bad' : (finding?.standing.tone ?? 'fair')}`}>
      <div class="row">
        <h3>
          <a href={`#${anchor}`}>
            <RuleText rule={rule} />
          </a>
        </h3>
        <RulePlace rule={rule} />
      </div>
      <p class="row cells">
        {rule.cells.map((cell) => (
          <CellFigures cell={cell} />
        ))}
      </p>
      <p>
        <Prose text={advice} /> <small>{othersText(card)}</small>
      </p>
      {failure && (
        <details>
          <summary class="more">See the proof</summary>
          <Proof finding={finding!} failure={failure} />
        </details>
      )}
    </li>
  );
}
