import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as table from '../modes/index.js';
import { UserError } from '../errors.js';
import { SUMMARY_FILE } from '../ledger/layout.js';
import { hasPlan, runFoldersIn } from '../ledger/locate.js';
import { readPlan, readRun, unlessDamaged } from '../ledger/read.js';
import type { Plan } from '../ledger/types.js';
import type { Report, Reporter } from '../report/reporter.js';
import type { Measurement } from '../report/trend/types.js';
import { measureStoredRun } from '../report/trials/measure.js';
import { reportOfStored } from '../report/trials/report.js';
import type { TrialMode } from '../report/trials/trial-mode.js';

const MODES: (TrialMode | Reporter)[] = Object.values(table);

/** Opens a run of any mode, for `view` and `report`. */
export function openReport(folder: string): Report {
  const mode = modeOfFolder(folder);
  return mode.runsTrials ? reportOfStored(mode, readRun(folder)) : mode.open(folder);
}

/** Reads the points that a run of any mode adds to `trend`. */
export function measureRun(folder: string): Measurement[] {
  const mode = modeOfFolder(folder);
  return mode.runsTrials ? measureStoredRun(mode, folder) : mode.measure(folder);
}

/** Refuses a run of a mode without trials, for the commands that need a ledger. */
export function refuseWithoutTrials(folder: string): void {
  const mode = unlessDamaged(() => modeOfFolder(folder));
  if (!mode || mode.runsTrials) return;
  const newest = runFoldersIn(dirname(folder)).filter(hasPlan).at(-1);
  throw new UserError(
    `This command needs trials, and run ${basename(folder)} has none: "${mode.name}" made it.`,
    newest ? `Name a run that has them. The newest is ${basename(newest)}.` : 'Run "agents-bench compliance" first.',
  );
}

export function modeOfPlan({ design }: Plan): TrialMode {
  const mode = modeNamed(design.kind);
  if (mode.runsTrials) return mode;
  throw new UserError(`This plan is of ${mode.name}, which runs no trials.`, 'Name another run.');
}

function modeOfFolder(folder: string): TrialMode | Reporter {
  const file = join(folder, SUMMARY_FILE);
  const readSummary = (): { mode?: string } | null => JSON.parse(readFileSync(file, 'utf8'));
  const summary = !hasPlan(folder) && existsSync(file) ? unlessDamaged(readSummary) : undefined;
  return modeNamed(summary?.mode ?? readPlan(folder).design.kind);
}

function modeNamed(name: string): TrialMode | Reporter {
  const mode = MODES.find((each) => each.name === name);
  if (mode) return mode;
  throw new UserError(`This run is of the mode "${name}", which this release does not have.`, 'Upgrade agents-bench.');
}
