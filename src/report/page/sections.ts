import type { FunctionComponent } from 'preact';
import { ChangeFirst } from './change-first.js';
import { Checks } from './checks.js';
import { Edits, Offers } from './edits.js';
import { Instructions } from './instructions.js';
import type { PageProps } from './parts.js';
import { RubricScores } from './rubric.js';
import { Tables, TaskFailures } from './tables.js';

/** From top to bottom. Each renders nothing for a run that it does not concern. */
export const sections: FunctionComponent<PageProps>[] = [
  RubricScores,
  ChangeFirst,
  Offers,
  Edits,
  Tables,
  Checks,
  Instructions,
  TaskFailures,
];
