/** How strongly a sentence reads as an instruction. A `hint` counts as a rule only in a section that lists rules. */
export type Force = 'order' | 'hint' | 'none';

/** Reads sentences in one human language. In `prose`, each code span is replaced by its index in backticks. */
export interface Language {
  /** Whether the prose is in this language. */
  fits(prose: string): boolean;
  forceOf(prose: string): Force;
  forbids(prose: string): boolean;
}
