/** @jsxImportSource preact */
import type { JSX } from 'preact';
import type { Scorecard } from '../../scoring/types.js';
import { gapCell, scoreTables } from '../view/score-tables.js';
import { Notes, type PageProps, Section, TableSection } from './parts.js';
import { RatingAxis, RatingPairs } from './plots.js';

/** Ratings come after the seal, so only the page beside the run has this section. */
export function RubricScores({ scorecard }: PageProps): JSX.Element | null {
  if (!scorecard) return null;
  return (
    <>
      <Section
        title="Rubric scores"
        hint="What tests cannot see, as people rated it, and how each agent rated its own work."
      >
        <Notes notes={scorecard.notes} />
        <SelfKnowledgePlot scorecard={scorecard} />
      </Section>
      {scoreTables(scorecard).map((table) => (
        <TableSection table={table} />
      ))}
    </>
  );
}

function SelfKnowledgePlot({ scorecard: { selfKnowledge, parts } }: { scorecard: Scorecard }): JSX.Element | null {
  const agents = selfKnowledge.filter(({ items }) => items.length > 0);
  if (agents.length === 0) return null;
  return (
    <div class="card ratings">
      <div class="measure bar">
        <small>● human rating, ◇ the agent's own</small>
        <RatingAxis />
      </div>
      {agents.map((each) => (
        <div class="measure">
          <div>
            <b>{each.agent}</b>
            <p class="soft">{gapCell(each).text}</p>
          </div>
          <RatingPairs
            rows={each.items.map((item) => ({ ...item, label: parts.find(({ id }) => id === item.id)!.title }))}
          />
        </div>
      ))}
    </div>
  );
}
