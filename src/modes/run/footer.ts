import { join } from 'node:path';
import type { Run } from '../../ledger/types.js';
import { parseQueueAddress } from '../../queue/address.js';
import { offersOf } from '../../report/offers.js';
import type { Summary } from '../../report/types.js';
import { DEFAULT_BUDGET_USD } from '../../runner/budget.js';
import { fromHere } from '../../text/from-here.js';
import type { Session } from '../mode.js';

/** Where the run is, its seal, and the command that goes on with it. */
export function footerOf(run: Run, summary: Summary, seal: string, session: Session): string[] {
  const folder = fromHere(run.folder);
  return [
    ...offersOf(summary).map(
      ({ file }) => `${file.endsWith('.patch') ? 'Apply:  git apply' : 'File:  '} ${join(folder, file)}`,
    ),
    `Report: ${join(folder, 'summary.html')}`,
    `Browse: agents-bench view${session.project.subjects ? ` ${folder}` : ''}`,
    `Seal:   ${seal}`,
    ...(summary.stopped && !run.plan.derivedFrom ? [`Resume: ${resumeCommand(run, summary, session)}`] : []),
  ];
}

/** Limits count the whole run, so a run that met one needs a higher one. */
function resumeCommand(
  { plan: { design, agents }, records }: Run,
  { calls }: Summary,
  { options, project }: Session,
): string {
  const last = records.at(-1);
  const detail = last?.type === 'stop' ? last.detail : '';
  return [
    'agents-bench',
    project.subjects && 'demo',
    design.kind,
    !project.subjects && 'check' in design && design.check,
    '--resume',
    options.queue && `--queue ${parseQueueAddress(options.queue.url).shown}`,
    project.subjects && !project.simulatedAgents && `--agent ${agents.map(({ key }) => key).join(',')}`,
    detail.includes('--budget') && `--budget ${2 * (options.budget ?? DEFAULT_BUDGET_USD)}`,
    detail.includes('--max-calls') && `--max-calls ${2 * Math.max(calls, 1)}`,
  ]
    .filter(Boolean)
    .join(' ');
}
