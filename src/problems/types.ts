import type { FileScope } from '../instructions/scope.js';
import type { Block } from '../instructions/markdown.js';
import type { Problem } from '../instructions/problem.js';
import type { InstructionFile } from '../instructions/types.js';
import type { Formatters } from './formatters.js';
import type { Mention } from './mentions.js';
import type { PathIndex } from './path-index.js';
import type { Tasks } from './tasks.js';

/** An instruction file, an imported document or a skill. */
export interface Document {
  file: InstructionFile;
  scope: FileScope;
  isSkill: boolean;
  /** A skill or a file in a rule folder that names no path of this repo may be advice copied from elsewhere. */
  mayBeBorrowed: boolean;
  blocks: Block[];
  mentions: Mention[];
}

/** The facts that documents are held against. */
export interface Repo {
  paths: PathIndex;
  tasks: Tasks;
  formatters: Formatters;
}

export type Found = Omit<Problem, 'file'>;
