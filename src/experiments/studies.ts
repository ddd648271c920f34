import { ablateStudies } from './ablate.js';
import { checkStudies } from './check.js';
import { compareStudies } from './compare.js';
import { complianceStudies } from './compliance.js';
import { decayStudies } from './decay.js';
import type { Design, DesignOf } from './design.js';
import { improveStudies } from './improve.js';
import { taskStudies } from './tasks.js';
import type { Experiment, Study, Verdict } from './types.js';

type Builders = { [Kind in Design['kind']]: (experiment: Experiment<DesignOf<Kind>>) => Study<Verdict>[] };

const BUILDERS: Builders = {
  compliance: complianceStudies,
  check: checkStudies,
  decay: decayStudies,
  tasks: taskStudies,
  ablate: ablateStudies,
  improve: improveStudies,
  compare: compareStudies,
};

/** One study for each agent and case or task, in that order. */
export function studiesOf(experiment: Experiment): Study<Verdict>[] {
  // TypeScript cannot see that the key and the design are of one kind.
  const build = BUILDERS[experiment.design.kind] as (experiment: Experiment) => Study<Verdict>[];
  return build(experiment);
}
