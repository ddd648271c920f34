import { join } from 'node:path';
import type { Run, Stop } from '../ledger/types.js';
import { parseQueueAddress } from '../queue/address.js';
import type { View } from '../report/view/view.js';
import { limitsToFinish } from '../runner/estimate.js';
import { fromHere } from '../text/from-here.js';
import type { Project, RunContext } from './context.js';
import type { Planner } from './planner.js';

/** Says where a run's files are, and how to look at them. */
export function footerOf(runFolder: string, { offers = [] }: View, project: Project): string[] {
  const folder = fromHere(runFolder);
  return [
    ...offers.map(({ file }) => `${file.endsWith('.patch') ? 'Apply:  git apply' : 'File:  '} ${join(folder, file)}`),
    `Report: ${join(folder, 'summary.html')}`,
    `Browse: agents-bench view${project.subjects ? ` ${folder}` : ''}`,
  ];
}

/** Limits count the whole run, so a run that met one needs higher ones. A limit that is high enough is repeated. */
export function resumeCommand(
  { mode, check }: Pick<Planner, 'mode' | 'check'>,
  run: Run,
  { limit }: Stop,
  { options, project }: RunContext,
): string {
  const { agents } = run.plan;
  const raised = limit ? limitsToFinish(mode, run, options, project.reportsFolder) : {};
  const { budget = options.budget, maxCalls = options.maxCalls } = raised;
  return [
    'agents-bench',
    project.subjects && 'demo',
    mode.name,
    !project.subjects && check,
    '--resume',
    options.queue && `--queue ${parseQueueAddress(options.queue.url).shown}`,
    project.subjects && !project.simulatedAgents && `--agent ${agents.map(({ key }) => key).join(',')}`,
    budget && `--budget ${budget}`,
    maxCalls && `--max-calls ${maxCalls}`,
  ]
    .filter(Boolean)
    .join(' ');
}
