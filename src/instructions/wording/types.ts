/** How strongly a sentence reads as an instruction. A `hint` counts only where rules are expected. */
export type Force = 'order' | 'hint' | 'none';

/** What one human language says of a sentence's prose, in which code spans stand as numbers in backticks. */
export interface Wording {
  /** Whether the prose is in this language. */
  fits(prose: string): boolean;
  forceOf(prose: string): Force;
  forbids(prose: string): boolean;
}
