import type { FunctionComponent } from 'preact';
import { ChangeFirst } from './change-first.js';
import { Edits, Offers } from './edits.js';
import { Instructions } from './instructions.js';
import { NotesSection, type PageProps } from './parts.js';
import { Curves, Rules } from './rules.js';
import { RubricScores } from './rubric.js';
import { Tables, TaskFailures } from './tables.js';

/** The page shows the sections in this order. Each renders nothing if the view has nothing for it. */
export const sections: FunctionComponent<PageProps>[] = [
  RubricScores,
  ChangeFirst,
  Offers,
  Edits,
  NotesSection,
  Curves,
  Tables,
  Rules,
  Instructions,
  TaskFailures,
];
