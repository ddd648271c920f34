import type { Rubric, RubricItem, Weights } from '../ledger/rubric.js';
import { MEASURED_PARTS, RATED_ITEMS, REVIEW, rubricSchema, type RubricSettings } from '../suite/rubric-schema.js';
import { builtInItems, plainAnchors } from './anchors.js';

export const DEFAULT_PROFILE = 'default';

const PARTS: string[] = [...MEASURED_PARTS, ...RATED_ITEMS, REVIEW];

/** The weights are for tests, time, readability, error handling, UI, documentation, test coverage and review. */
const PROFILES = {
  [DEFAULT_PROFILE]: [20, 10, 10, 15, 15, 10, 10, 10],
  prototype: [15, 30, 5, 5, 30, 5, 5, 5],
  business: [30, 5, 10, 25, 5, 5, 15, 5],
  team: [15, 5, 25, 10, 5, 25, 10, 5],
  review: [15, 5, 10, 10, 5, 5, 10, 40],
};

/** The user's weights change the default profile. An item of their own has its weight in every profile. */
export function rubricOf(settings: RubricSettings = rubricSchema.parse({})): Rubric {
  const ids = [...new Set([...RATED_ITEMS, ...Object.keys(settings.items)])];
  const ownWeights = Object.entries(settings.weights).filter(([part]) => !PARTS.includes(part));
  const profiles = Object.entries(PROFILES).map(([name, row]): [string, Weights] => {
    const chosen = name === DEFAULT_PROFILE ? Object.entries(settings.weights) : ownWeights;
    return [name, Object.fromEntries([...PARTS.map((part, index) => [part, row[index]!] as const), ...chosen])];
  });
  return { items: ids.map((id) => itemOf(id, settings)), profiles: Object.fromEntries(profiles), settings };
}

export function itemsToRate({ items, settings }: Rubric): RubricItem[] {
  return items.filter(({ id }) => !settings.not_applicable.includes(id));
}

export function titleOf(part: string, { items }: Rubric): string {
  return items.find(({ id }) => id === part)?.title ?? titleFrom(part);
}

function itemOf(id: string, settings: RubricSettings): RubricItem {
  const builtIn = (builtInItems as Record<string, Omit<RubricItem, 'id'>>)[id];
  const { title, anchors } = settings.items[id] ?? {};
  return {
    id,
    title: title ?? builtIn?.title ?? titleFrom(id),
    anchors: anchors ? Object.values(anchors) : (builtIn?.anchors ?? plainAnchors),
  };
}

function titleFrom(id: string): string {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll('_', ' ');
}
