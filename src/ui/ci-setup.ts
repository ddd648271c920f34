import { DEFAULT_MIN_COMPLIANCE } from '../experiments/suite-gate.js';
import { count, percent } from '../report/view/numbers.js';
import type { CiSetup } from '../setup/init-ci.js';
import type { FreeGateSetup } from '../setup/init-free-gate.js';
import { listed } from '../text/clip.js';
import { type Block, faint, sections, strong, table, text } from './layout/blocks.js';

const NOT_ENFORCED =
  'The others need a judge, or work that a diff does not show. "agents-bench init --with AGENT" turns more into patterns.';

export function freeGateBlocks({ file, archive, dryRun, checks, enforced }: FreeGateSetup): Block[] {
  return [
    text(strong(`${dryRun ? 'Would write' : 'Wrote'} ${file}`)),
    text(
      `It calls no agent and needs no key. It can enforce ${enforced.length} of your ${count(checks, 'standing check')} on a pull request${enforced.length > 0 ? `: ${listed(enforced, 5)}` : ''}.`,
    ),
    ...(enforced.length === 0 ? [text(strong('So it cannot fail yet.'))] : []),
    ...(enforced.length < checks ? [text(NOT_ENFORCED)] : []),
    text(`It installs this copy of agents-bench from ${archive}: commit both files, and your checks.`),
    text('For a gate that also runs an agent: agents-bench init --ci --agent claude'),
  ];
}

export function ciSetupBlocks({
  file,
  archive,
  dryRun,
  agent,
  secrets,
  budget,
  basis,
  isBudgetMeasured,
  gone,
  lowered,
  exempt,
  untried,
}: CiSetup): Block[] {
  const weak = [...lowered, ...exempt];
  const thresholds = [
    text(
      `${count(weak.length, 'check')} would fail the gate today, and ${dryRun ? 'would get' : 'got'} the min_compliance that the trials support. More trials support a higher one. Take it out as you mend each.`,
    ),
    table(
      weak.map(({ check, rate, threshold, file }) => [
        strong(check),
        rate === null ? 'not measured' : percent(rate),
        threshold === 0 ? 'exempt' : `held at ${percent(threshold)}`,
        faint(file),
      ]),
      '  ',
    ),
  ];
  const unmeasured = text(
    `No run has measured ${agent} on these instruction files, so no threshold is lowered and the gate may start out red. ` +
      'For a better start, run "agents-bench compliance", delete the workflow and run this again.',
  );
  return sections(
    [
      text(strong(`${dryRun ? 'Would write' : 'Wrote'} ${file}`)),
      text(
        `It gates ${agent} at ${percent(DEFAULT_MIN_COMPLIANCE)} when an instruction file changes, and every Monday.`,
      ),
      text(`It installs this copy of agents-bench from ${archive}: commit both files.`),
      text(
        isBudgetMeasured
          ? `Its budget is $${budget} a run, from the cost of the calls measured so far.`
          : `Its budget is $${budget} a run, and it fails if that runs out. "agents-bench check --dry-run" estimates what it needs.`,
      ),
    ],
    basis === null ? [unmeasured] : weak.length > 0 ? thresholds : [],
    gone.length > 0
      ? [
          text(
            `No instruction file holds the rule of ${gone.join(', ')}, so the gate will be red. Correct each quote, or delete the check.`,
          ),
        ]
      : [],
    basis !== null && untried.length > 0
      ? [text(`No run has tried ${untried.join(', ')}, so the gate may start out red.`)]
      : [],
    secrets.map((name) => text(`It needs the repository secret ${name}: gh secret set ${name}`)),
  );
}
