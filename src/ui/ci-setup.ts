import { DEFAULT_MIN_COMPLIANCE } from '../experiments/design.js';
import type { CiSetup } from '../modes/setup/init-ci.js';
import { count, percent } from '../report/view/numbers.js';
import { type Block, faint, sections, strong, table, text } from './layout/blocks.js';

export function ciSetupBlocks({
  file,
  archive,
  dryRun,
  agent,
  secrets,
  budget,
  basis,
  isBudgetMeasured,
  exempt,
  untried,
}: CiSetup): Block[] {
  const exemptions = [
    text(
      `${count(exempt.length, 'check')} would fail the gate today, and ${dryRun ? 'would get' : 'got'} min_compliance: 0. Take that out as you mend each.`,
    ),
    table(
      exempt.map(({ check, rate, file }) => [
        strong(check),
        rate === null ? 'not measured' : percent(rate),
        faint(file),
      ]),
      '  ',
    ),
  ];
  const unmeasured = text(
    'No run has measured these instruction files, so no check is exempt and the gate may start out red. ' +
      'For a better start, run "agents-bench compliance", delete the workflow and run this again.',
  );
  return sections(
    [
      text(strong(`${dryRun ? 'Would write' : 'Wrote'} ${file}`)),
      text(
        `It gates ${agent} at ${percent(DEFAULT_MIN_COMPLIANCE)} when an instruction file changes, and every Monday.`,
      ),
      text(`It installs this copy of agents-bench from ${archive}: commit both files.`),
      text(`Its budget is $${budget} a run${isBudgetMeasured ? ', from the cost of the calls measured so far' : ''}.`),
    ],
    basis === null ? [unmeasured] : exempt.length > 0 ? exemptions : [],
    basis !== null && untried.length > 0
      ? [text(`No run has tried ${untried.join(', ')}, so the gate may start out red.`)]
      : [],
    secrets.map((name) => text(`It needs the repository secret ${name}: gh secret set ${name}`)),
  );
}
