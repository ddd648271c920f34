import type { CheckResult } from '../../evidence/results.js';
import type { Run } from '../../ledger/types.js';
import { blank, type Block, type Row, strong, table, text, toned } from '../layout/blocks.js';
import { outcomeLabels, sightingLine } from './evidence.js';

interface Sightings {
  name: string;
  results: CheckResult[];
}

/** Shows what the first calls saw, so that the user can stop a run whose checks look at the wrong thing. */
export function milestoneBlocks(reached: 'first-look' | 'first-rounds', run: Run): Block[] {
  const simulated = run.plan.agents.some((agent) => agent.simulated) ? ' (simulated)' : '';
  const sightings = sightingsOf(run);
  const [title, rows] =
    reached === 'first-look'
      ? ['First look: what each check saw in its first trial', sightings.flatMap(firstLookRows)]
      : ['Violations so far, with the file', sightings.flatMap(violationRows)];
  return [text(strong(title + simulated)), rows.length > 0 ? table(rows, '  ') : text('None.', '  '), blank];
}

function firstLookRows({ name, results: [first] }: Sightings): Row[] {
  return first ? [[name, outcomeLabels[first.outcome], sightingLine(first)]] : [];
}

function violationRows({ name, results }: Sightings): Row[] {
  const failures = results.filter(({ outcome }) => outcome === 'failed');
  const judged = failures.length + results.filter(({ outcome }) => outcome === 'passed').length;
  if (!failures[0]) return [];
  return [[name, toned('bad', `✗ ${failures.length} of ${judged}`), sightingLine(failures[0])]];
}

/** Returns the results in the present arm for each agent and check, in the plan's order. */
function sightingsOf({ plan, records }: Run): Sightings[] {
  const ids = [...plan.cases.flatMap((each) => each.checks), ...plan.tasks].map(({ id }) => id);
  return plan.agents.flatMap(({ key }) => {
    const byId = new Map(ids.map((id) => [id, [] as CheckResult[]]));
    for (const record of records) {
      if (record.type !== 'trial' || record.agent !== key || record.retried) continue;
      if (record.arm !== 'present') continue;
      for (const [id, result] of Object.entries(record.results)) byId.get(id)?.push(result);
    }
    return [...byId].map(([id, results]) => ({ name: plan.agents.length > 1 ? `${id} (${key})` : id, results }));
  });
}
