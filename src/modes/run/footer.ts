import { join } from 'node:path';
import type { Run } from '../../ledger/types.js';
import { parseQueueAddress } from '../../queue/address.js';
import { offersOf } from '../../report/offers.js';
import type { Summary } from '../../report/types.js';
import { limitsToFinish } from '../../runner/estimate.js';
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
    ...(summary.stopped && !run.plan.derivedFrom ? [`Resume: ${resumeCommand(run, session)}`] : []),
  ];
}

/** Limits count the whole run, so a run that met one needs higher ones. A limit that is high enough is repeated. */
function resumeCommand(run: Run, { options, project }: Session): string {
  const { design, agents } = run.plan;
  const last = run.records.at(-1);
  const hasMetLimit = last?.type === 'stop' && last.limit !== undefined;
  const raised = hasMetLimit ? limitsToFinish(run, options, project.reportsFolder) : {};
  const { budget = options.budget, maxCalls = options.maxCalls } = raised;
  return [
    'agents-bench',
    project.subjects && 'demo',
    design.kind,
    !project.subjects && 'check' in design && design.check,
    '--resume',
    options.queue && `--queue ${parseQueueAddress(options.queue.url).shown}`,
    project.subjects && !project.simulatedAgents && `--agent ${agents.map(({ key }) => key).join(',')}`,
    budget && `--budget ${budget}`,
    maxCalls && `--max-calls ${maxCalls}`,
  ]
    .filter(Boolean)
    .join(' ');
}
