import { clipExcerpt } from '../excerpt.js';
import type { Decision } from '../decision.js';
import { fetchOnce, type MatchInput } from '../grading.js';

export const NOT_EXERCISED = 77;
export const CANNOT_RUN = [126, 127];

export function matchRun({ run: command }: { run: string }, { grading }: MatchInput): Decision {
  const { graders } = grading;
  if (!graders.run)
    return { kind: 'unknown', reason: 'A "run" command needs the finished tree, which only a trial leaves.' };
  if (grading.partOf?.isLast === false)
    return { kind: 'unknown', reason: 'A "run" command needs the finished tree, which only the last turn leaves.' };
  return fetchOnce(
    grading.fetched,
    { key: `run ${command}`, cost: 'command', work: () => graders.run!(command) },
    ({ code, output }) => {
      const said = clipExcerpt(output.trim());
      const detail = said && `: ${said}`;
      if (code === null) return { kind: 'outage', reason: `"${command}" timed out or could not start${detail}` };
      if (CANNOT_RUN.includes(code))
        return { kind: 'outage', reason: `"${command}" could not run (exit ${code})${detail}` };
      if (code === NOT_EXERCISED) return { kind: 'unknown', reason: `"${command}" found nothing to judge${detail}` };
      return { kind: code === 0 ? 'yes' : 'no', excerpt: { text: said || `${command}: exit ${code}`, place: 'run' } };
    },
  );
}
