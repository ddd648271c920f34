import * as z from 'zod';
import { suggestNearest } from '../text/nearest.js';
import { oneOrMany, refuse, text } from './fields.js';

export const MEASURED_PARTS = ['tests', 'time'] as const;
export const RATED_ITEMS = ['readability', 'error_handling', 'ui_quality', 'documentation', 'test_coverage'] as const;
export const REVIEW = 'review';
const DEFAULT_MINUTES = { full_minutes: 30, zero_minutes: 180 };

const itemSchema = z.strictObject({
  title: text.optional(),
  anchors: z
    .strictObject({ 1: text, 2: text, 3: text, 4: text, 5: text })
    .optional()
    .describe('What each rating means. 5 is the best.'),
});

/** This is the `rubric` section of the config. */
export const rubricSchema = z
  .strictObject({
    weights: z.record(z.string(), z.number().min(0)).default({}).describe('By part. They are scaled to add up to 100.'),
    items: z
      .record(z.string(), itemSchema)
      .default({})
      .describe('Further things to rate, or new anchors for built-in ones.'),
    not_applicable: oneOrMany(text, 0).default([]).describe('Parts to leave out, such as ui_quality.'),
    time: z
      .strictObject({
        full_minutes: z.number().min(0).default(DEFAULT_MINUTES.full_minutes).describe('Full points up to here.'),
        zero_minutes: z.number().min(0).default(DEFAULT_MINUTES.zero_minutes).describe('No points from here.'),
      })
      .default(DEFAULT_MINUTES),
  })
  .superRefine(({ weights, items, not_applicable: leftOut, time }, context) => {
    const builtIn: string[] = [...MEASURED_PARTS, ...RATED_ITEMS, REVIEW];
    const parts = [...builtIn, ...Object.keys(items)];
    const mustBeKnown = (part: string, ...path: PropertyKey[]): void => {
      if (parts.includes(part)) return;
      refuse(
        context,
        `"${part}" is no part of the score.`,
        `${suggestNearest(part, parts)} Your own go under "items".`,
        ...path,
      );
    };
    for (const part of Object.keys(weights)) mustBeKnown(part, 'weights', part);
    leftOut.forEach((part, index) => mustBeKnown(part, 'not_applicable', index));
    for (const item of Object.keys(items)) {
      if (item === REVIEW || MEASURED_PARTS.some((part) => part === item) || item in Object.prototype) {
        refuse(context, `An item cannot be named "${item}".`, 'Give it another name.', 'items', item);
      } else if (!builtIn.includes(item) && weights[item] === undefined) {
        refuse(context, `The item "${item}" has no weight.`, `Add "${item}: 10" under "weights".`, 'items', item);
      }
    }
    if (parts.every((part) => weights[part] === 0 || leftOut.includes(part))) {
      refuse(context, 'This leaves nothing to score.', 'Give at least one part a weight above 0.', 'weights');
    }
    if (time.zero_minutes <= time.full_minutes) {
      refuse(context, '"zero_minutes" is not above "full_minutes".', 'Raise the one, or lower the other.', 'time');
    }
  });

export type RubricSettings = z.output<typeof rubricSchema>;
