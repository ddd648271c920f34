import type { Tone } from './standings.js';
import type { LabelledTally } from './tallies.js';

/** A table holds plain text, which each renderer escapes and lays out in its own way. */
export interface Table {
  title: string;
  columns: string[];
  rows: Cell[][];
  notes: string[];
  /** If true, the live display shows it while the run goes on. */
  isLive?: boolean;
  /** The page draws these rates above it. A rate with no tone is one to compare against. */
  plot?: { caption: string; groups: { name: string; rates: (LabelledTally & { tone?: Tone })[] }[] };
}

export interface Cell {
  text: string;
  tone?: Tone;
}
