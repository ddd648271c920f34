import { mean, sum } from 'simple-statistics';
import { UserError } from '../errors.js';
import type { Rubric, Weights } from '../ledger/rubric.js';
import { suggestNearest } from '../text/nearest.js';
import type { Evaluation, EvaluationEntry } from './evaluation-schema.js';
import { costOf, partApplies, pointsOf, rounded } from './points.js';
import { DEFAULT_PROFILE, titleOf } from './rubric.js';
import { ratingPairsOf, selfKnowledgeOf } from './self-knowledge.js';
import type { Order, Scorecard } from './types.js';

/** The outer key is the agent, and the inner key is the experiment's name. */
type Field = Map<string, Map<string, EvaluationEntry>>;

export function scorecardOf(evaluations: Evaluation[], rubric: Rubric, profile = DEFAULT_PROFILE): Scorecard {
  const weights = weightsOf(profile, rubric);
  const field: Field = new Map();
  for (const { agent, experiments } of evaluations) {
    field.set(agent.id, new Map([...(field.get(agent.id) ?? []), ...Object.entries(experiments)]));
  }
  const all = evaluations.flatMap(({ experiments }) => Object.values(experiments));
  const counted = Object.entries(weights).filter(([id]) => all.some((each) => partApplies(id, each, rubric)));
  const scale = 100 / (sum(counted.map(([, weight]) => weight)) || 1);
  return {
    format: 1,
    profile,
    parts: counted.map(([id, weight]) => ({ id, title: titleOf(id, rubric), weight: rounded(weight * scale) })),
    scores: [...field].flatMap(([agent, experiments]) =>
      [...experiments].map(([experiment, input]) => ({
        agent,
        experiment,
        ...pointsOf(input, weights, rubric),
        ...selfKnowledgeOf(ratingPairsOf(input, rubric)),
        cost: costOf(input),
        input,
      })),
    ),
    orders: field.size < 2 ? [] : ordersOf(field, rubric),
    selfKnowledge: [...field].map(([agent, experiments]) => ({
      agent,
      ...overallSelfKnowledge([...experiments.values()], rubric),
    })),
    notes: [...new Set(evaluations.flatMap(({ caveats = [] }) => caveats))],
  };
}

export function weightsOf(profile: string, { profiles }: Rubric): Weights {
  if (Object.hasOwn(profiles, profile)) return profiles[profile]!;
  const names = Object.keys(profiles);
  throw new UserError(
    `There is no profile "${profile}".`,
    `${suggestNearest(profile, names)} The profiles are: ${names.join(', ')}.`,
  );
}

/** Every agent is ranked on the same experiments, so that none gains from a hard one going unrated. */
function ordersOf(field: Field, rubric: Rubric): Order[] {
  const profiles = Object.entries(rubric.profiles);
  const totalOf = (experiment: EvaluationEntry | undefined, weights: Weights): number | null =>
    experiment ? pointsOf(experiment, weights, rubric).total : null;
  const [first = new Map<string, EvaluationEntry>()] = field.values();
  return profiles.flatMap(([profile, weights]) => {
    const experiments = [...first.keys()].filter((name) =>
      [...field.values()].every((own) => totalOf(own.get(name), weights) !== null),
    );
    if (experiments.length === 0) return [];
    const means = [...field]
      .map(([agent, own]) => ({
        agent,
        mean: rounded(mean(experiments.map((name) => totalOf(own.get(name), weights)!))),
      }))
      .sort((a, b) => b.mean - a.mean);
    const agents = means.map((entry) => ({
      ...entry,
      rank: 1 + means.findIndex((other) => other.mean === entry.mean),
    }));
    return [{ profile, experiments, agents }];
  });
}

function overallSelfKnowledge(
  experiments: EvaluationEntry[],
  rubric: Rubric,
): Omit<Scorecard['selfKnowledge'][number], 'agent'> {
  const pairs = experiments.flatMap((experiment) => ratingPairsOf(experiment, rubric));
  const items = rubric.items.flatMap(({ id }) => {
    const own = pairs.filter((pair) => pair.id === id);
    const meanOf = (side: 'human' | 'self'): number => rounded(mean(own.map((pair) => pair[side])));
    return own.length === 0 ? [] : [{ id, human: meanOf('human'), self: meanOf('self') }];
  });
  return { ...selfKnowledgeOf(pairs), items };
}
