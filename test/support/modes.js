// Calls that take a mode, for tests and benchmarks that have only a design or a run.
import { modeOfPlan } from '../../dist/stored/open.js';
import { reportOf, reportOfStored } from '../../dist/report/trials/report.js';
import { writeReports } from '../../dist/report/write.js';

export const modeOf = (design) => modeOfPlan({ design });
export const studiesOf = (experiment) => modeOf(experiment.design).studies(experiment);
export const reportOfRun = (run) => reportOf(modeOfPlan(run.plan), run);
export const summarize = (run) => reportOfRun(run).summary;
export const viewOf = (run) => reportOfRun(run).view;

export function writeReportsOf(run) {
  const report = reportOfStored(modeOfPlan(run.plan), run);
  writeReports(run.folder, report);
  return report;
}
