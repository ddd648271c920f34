import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../errors.js';
import { ledgerProblems, trialFileProblems } from '../ledger/integrity.js';
import type { Rubric } from '../ledger/rubric.js';
import type { Run } from '../ledger/types.js';
import { CONFIG_FILE } from '../suite/folder.js';
import type { RubricSettings } from '../suite/rubric-schema.js';
import { rubricOf } from './rubric.js';

/**
 * The rubric that was fixed before any result was known. It is the settings that are compared, so that a release with
 * other built-in wording still scores the run. `current` is undefined where no config has a say.
 */
export function fixedRubricOf(run: Run, current: RubricSettings | undefined): Rubric {
  const { design, rubric = rubricOf() } = run.plan;
  if (design.kind !== 'tasks') {
    throw new UserError(
      `Run ${run.name} is a ${design.kind} run, which has no tasks to rate.`,
      'Name a run of "agents-bench tasks".',
    );
  }
  const damage = [...ledgerProblems(run), ...trialFileProblems(run)].find(({ explained }) => !explained);
  if (damage) {
    throw new UserError(
      `Run ${run.name} cannot be scored. ${damage.text}`,
      '"agents-bench verify" tells more. "agents-bench tasks --resume" finishes a run that was killed.',
    );
  }
  const keys = Object.keys(current ?? {}) as (keyof RubricSettings)[];
  const changed = keys.filter((key) => !isDeepStrictEqual(current![key], rubric.settings[key]));
  if (changed.length === 0) return rubric;
  throw new UserError(
    `The rubric has changed since run ${run.name} was planned: ${changed.map((key) => `rubric.${key}`).join(', ')}.`,
    `Put it back as "rubric.settings" in the run's plan.json has it, or start a new run.`,
    { file: CONFIG_FILE },
  );
}
