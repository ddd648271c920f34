import type { FunctionComponent } from 'preact';
import { ChangeFirst } from './change-first.js';
import { Checks } from './checks.js';
import { Edits, Offers } from './edits.js';
import { Instructions } from './instructions.js';
import type { PageProps } from './parts.js';
import { RubricScores } from './rubric.js';
import { Tables, TaskFailures } from './tables.js';

/** These are in order from the top of the page. Each renders nothing if the view has nothing for it. */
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
