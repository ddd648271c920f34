import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { UserError } from '../errors.js';
import type { Rubric } from '../ledger/rubric.js';
import type { Run } from '../ledger/types.js';
import { isLink, makeRealFolder, replaceFile } from '../replace-file.js';
import { REVIEW } from '../suite/rubric-schema.js';
import { decodeText } from '../text/decode.js';
import { sha256 } from '../text/hash.js';
import type { Answers, Rating } from './types.js';

const ratingSchema: z.ZodType<Rating> = z.object({
  format: z.literal(1),
  at: z.string(),
  rubric: z.string(),
  trial: z.string(),
  source: z.enum(['human', 'ai_self']),
  by: z.string(),
  values: z.record(z.string(), z.union([z.number(), z.literal('n/a'), z.null()])).refine((values) =>
    Object.entries(values).every(([id, value]) => {
      const [least, most] = scaleOf(id);
      return typeof value !== 'number' || (value >= least && value <= most);
    }),
  ),
  note: z.string().optional(),
});

/** Beside the run, since the run itself is sealed. */
export function scoresFolderOf({ folder }: Pick<Run, 'folder'>): string {
  return `${folder}.scores`;
}

export function scaleOf(id: string): [least: number, most: number] {
  return id === REVIEW ? [0, 10] : [1, 5];
}

/** Holds the ratings of one run. Each is on disk before `add` returns. */
export class Ratings {
  private readonly file: string;
  private readonly rubricHash: string;
  /** The outer key is the trial and the source, and the inner key is the rater. */
  private readonly latest = new Map<string, Map<string, Answers>>();

  constructor(
    private readonly run: Pick<Run, 'folder'>,
    rubric: Rubric,
  ) {
    this.file = join(scoresFolderOf(run), 'ratings.jsonl');
    this.rubricHash = sha256(JSON.stringify(rubric));
    linesOf(this.stored()).forEach((line, index) => line.trim() && this.apply(this.parse(line, index + 1)));
  }

  /** Returns each rater's current answers. */
  of(trial: string, source: Rating['source']): ReadonlyMap<string, Answers> {
    return this.latest.get(`${trial} ${source}`) ?? new Map();
  }

  add(given: Omit<Rating, 'format' | 'at' | 'rubric'>): void {
    const rating: Rating = { format: 1, at: new Date().toISOString(), rubric: this.rubricHash, ...given };
    makeRealFolder(scoresFolderOf(this.run));
    // The new line must not be glued to the last one, nor follow text in another encoding.
    const stored = this.stored();
    const tidy = [...linesOf(stored), ''].join('\n');
    if (!stored.equals(Buffer.from(tidy)) || isLink(this.file)) replaceFile(this.file, tidy);
    appendFileSync(this.file, `${JSON.stringify(rating)}\n`);
    this.apply(rating);
  }

  private stored(): Buffer {
    return existsSync(this.file) ? readFileSync(this.file) : Buffer.alloc(0);
  }

  private apply({ trial, source, by, values, note }: Rating): void {
    const raters = new Map(this.of(trial, source));
    const earlier = raters.get(by);
    raters.set(by, { values: { ...earlier?.values, ...values }, note: note ?? earlier?.note });
    this.latest.set(`${trial} ${source}`, raters);
  }

  private parse(text: string, line: number): Rating {
    const place = { file: this.file, line };
    let rating: Rating;
    try {
      rating = ratingSchema.parse(JSON.parse(text));
    } catch {
      throw new UserError('This line is no valid rating.', 'Correct or delete it.', place);
    }
    if (rating.rubric === this.rubricHash) return rating;
    throw new UserError(
      "This rating was given under another rubric than the run's.",
      'Delete the line, and rate that trial again.',
      place,
    );
  }
}

/** An editor may drop the last line break. Only a last line that breaks off before its closing brace was torn by a crash. */
function linesOf(stored: Buffer): string[] {
  const lines = decodeText(stored).split('\n');
  return lines.at(-1)!.trimEnd().endsWith('}') ? lines : lines.slice(0, -1);
}
