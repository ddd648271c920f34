import { formatPlace } from '../../errors.js';
import { isMeasured } from '../../experiments/tally.js';
import { gateOf } from '../exit-code.js';
import { groupBy } from '../../text/group-by.js';
import type { Explained, ExplainedResult, Summary } from '../types.js';
import { compact, percent, points, rateText } from './numbers.js';
import { effectLabels, standingOf, type Standing } from './standings.js';
import { talliesOf, type LabelledTally } from './tallies.js';

/** One check's result, in one shape for every mode. */
export interface Finding extends Explained {
  agent: string;
  case: string;
  check: string;
  /** The check, and the agent where there are several. */
  name: string;
  standing: Standing;
  /** Short remarks: `provisional`, the effect, the gate, the drop, `model-judged`. */
  tags: string[];
  tallies: LabelledTally[];
  /** The tally that the verdict is about: with the file, after the edit, or at the deepest depth measured. */
  main: LabelledTally;
  /** That tally's rate, unless no verdict can rest on it. */
  rate: number | null;
  /** `AGENTS.md:12` */
  place: string | undefined;
  result: ExplainedResult;
}

export interface FindingGroup {
  standing: Standing;
  findings: Finding[];
}

/** Worst first. A task run has none. */
export function findingsOf(summary: Summary): Finding[] {
  if (summary.mode === 'tasks') return [];
  const results: ExplainedResult[] = summary.results;
  return results
    .map((result) => findingOf(result, summary))
    .sort((a, b) => a.standing.order - b.standing.order || (a.rate ?? 1) - (b.rate ?? 1));
}

export function groupsOf(summary: Summary): FindingGroup[] {
  const groups = groupBy(findingsOf(summary), ({ standing }) => standing);
  return [...groups].map(([standing, findings]) => ({ standing, findings }));
}

/** The findings that ask for a change, the most pressing first. */
export function changeFirst(summary: Summary): Finding[] {
  const urgency = ({ advice, standing, result }: Finding): number => {
    if ('winner' in result) return 0;
    if (gateOf(result, summary.mode) === 'fail' || advice.code === 'undelivered' || advice.code === 'harms') return 0;
    if (standing.tone !== 'good' && standing.tone !== 'none') return 1;
    return advice.code === 'redundant' ? 2 : Infinity;
  };
  return findingsOf(summary)
    .filter((finding) => urgency(finding) < Infinity)
    .sort((a, b) => urgency(a) - urgency(b));
}

/** `100% (5/5), 20% (1/5)`, or nothing where the case has one wording. */
export function wordingsText({ result }: Finding): string {
  return 'wordings' in result && result.wordings.length > 1 ? result.wordings.map(rateText).join(', ') : '';
}

function findingOf(result: ExplainedResult, summary: Summary): Finding {
  const { agent, check, rule, advice } = result;
  const tallies = talliesOf(result);
  const deepest = 'depths' in result ? tallies.findLast(({ tally }) => isMeasured(tally)) : undefined;
  const main = deepest ?? tallies['change' in result ? 1 : 0]!;
  return {
    ...result,
    result,
    tallies,
    name: summary.agents.length > 1 ? `${check} (${agent})` : check,
    standing: standingOf(result),
    tags: tagsOf(result),
    main,
    rate: advice.code !== 'undelivered' && isMeasured(main.tally) ? main.tally.rate : null,
    place: rule && formatPlace(rule),
  };
}

function tagsOf(result: ExplainedResult): string[] {
  const tags: string[] = [];
  if ('bucket' in result && result.bucket) {
    if (!result.settled) tags.push('provisional');
    tags.push(effectLabels[result.effect]);
  }
  if ('depths' in result && !result.failsAtDepthZero) {
    if (result.drop !== null) tags.push(points(-result.drop));
    if (result.holdsTo) tags.push(`no drop seen to ${compact(result.holdsTo)}`);
  }
  const threshold = 'threshold' in result ? result.threshold : undefined;
  if ('gate' in result && result.gate && threshold !== 0) {
    const gate = threshold === undefined ? 'gate' : `gate at ${percent(threshold)}`;
    tags.push('bucket' in result || 'depths' in result ? `${gate}: ${result.gate}` : gate);
  }
  if ('baseline' in result && result.baseline) tags.push(`was ${rateText(result.baseline.tally)}`);
  if (result.modelJudged) tags.push('model-judged');
  return tags;
}
