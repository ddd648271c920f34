import type { Kind } from '../../checks/kind.js';
import { isMeasured } from '../../experiments/tally.js';
import type { CheckVerdict, Design, Method } from '../../experiments/types.js';
import { documentsOf } from '../../ledger/documents.js';
import { whyUndelivered } from '../../ledger/delivery.js';
import type { Plan, Run, TrialRecord } from '../../ledger/types.js';
import { type Counts, countsOf, gateProblem } from '../view/counts.js';
import { type Coverage, coverageOf, testedRules } from '../view/coverage.js';
import { testOf, worstFirst } from '../view/findings.js';
import { overviewOf } from '../view/overview.js';
import { resultsByRule } from '../view/rules.js';
import { type NO_VERDICT, type Standing, standingOf, type StandingText } from '../view/standings.js';
import { wasAnyJudged } from '../view/tallies.js';
import type { AdviceContext } from './advice.js';
import { explain, indexTrialsUnderTest } from './explain.js';
import { findingOf, PAST_WORK, type Reading } from './finding.js';
import { proofsIn } from './proof.js';
import { suiteName, tallyRow } from './rows.js';
import { rulesOf } from './rules.js';
import type { ModeFacts, ModeView, TrialMode } from './trial-mode.js';
import type { Advice, Explained, SummaryHead } from './types.js';

/** A mode supplies these parts if each of its verdicts is about one check. */
export interface RuleModeParts<D extends Design, V extends CheckVerdict, Key extends string, More extends object>
  extends Method<D, V>, ModeFacts<D> {
  question: string;
  /** This replaces the question if every check only asked the agent. */
  questionWhenAsked?: string;
  /** These are the mode's verdicts in words, the worst first. Put `...NO_VERDICT` before the good ones. */
  standings: Record<Key, StandingText> & typeof NO_VERDICT;
  /** Tells the renderers what a verdict means. */
  read(verdict: V): Reading<NoInfer<Key>>;
  advise(verdict: V, context: AdviceContext<D, V>): Advice;
  /** Answers the question in one sentence. It is not called if the gate failed, or if nothing was measured. */
  answer(counts: Counts<NoInfer<Key>>, summary: RuleSummary<V, More>): string;
  /** Picks the trials that a verdict is about, as opposed to their controls. The default is the present arm. */
  isUnderTest?(trial: TrialRecord, design: D, check: string): boolean;
  /** Changes the verdicts by what else the run holds, before advice is given. */
  revise?(verdicts: V[], run: Run<D>): V[];
  /** Returns further fields for summary.json. Any `notes` are added to those of the run. */
  moreResults?(results: (V & Explained)[], run: Run<D>, isStopped: boolean): More;
  /** Returns further parts of the view. They replace the common ones. */
  moreView?(summary: RuleSummary<V, More>, run: Run<D>): Partial<ModeView>;
  needsNoTrials?(summary: RuleSummary<V, More>): boolean;
}

type RuleResults<V, More> = { coverage: Coverage; results: (V & Explained)[] } & More;
type RuleSummary<V, More> = SummaryHead & RuleResults<V, More>;

/** The types of the design and of the verdicts are inferred from `studies`. */
export function ruleMode<D extends Design, V extends CheckVerdict, Key extends string, More extends object = object>(
  parts: Pick<Method<D, V>, 'studies'> & RuleModeParts<NoInfer<D>, NoInfer<V>, Key, More>,
): TrialMode<D, V, RuleResults<V, More>> {
  const readingOf = (result: V & Explained): Omit<Reading<Key>, 'standing'> & { standing: Standing } => {
    const reading = parts.read(result);
    const key = result.noVerdict ?? reading.standing;
    return { ...reading, standing: standingOf<string>(parts.standings, key, result.kind) };
  };
  const measuredKinds = (plan: Plan, results: (V & Explained)[]): Map<string, Kind> => {
    const isMeasuredWithRule = (result: V): boolean =>
      whyUndelivered(plan, result, parts) === undefined &&
      parts.read(result).rates.some(({ label, tally }) => label !== 'hidden' && isMeasured(tally));
    return new Map(results.filter(isMeasuredWithRule).map(({ check, kind }) => [check, kind]));
  };

  return {
    ...parts,
    runsTrials: true,
    results(run, verdicts, isStopped, background) {
      const results = explain(parts, run, parts.revise?.(verdicts, run) ?? verdicts, isStopped, background);
      const coverage = coverageOf(testedRules(rulesOf(run.plan), measuredKinds(run.plan, results)));
      return { coverage, results, ...(parts.moreResults?.(results, run, isStopped) as More) };
    },
    rows: (summary) =>
      summary.results.flatMap((result) => {
        const { rates, standing, columns } = readingOf(result);
        const { agent, check, rule, advice, kind } = result;
        const own = { case: result.case, check, verdict: standing.key, ...columns, advice: advice.text, kind };
        return rates.map((rate) => ({
          ...own,
          rule_file: rule?.file,
          rule_line: rule?.line,
          ...tallyRow(summary, agent, rate),
        }));
      }),
    view(summary, run, background) {
      const { plan } = run;
      const trialsUnderTest = indexTrialsUnderTest(parts, run);
      const proofOf = proofsIn(run, background !== undefined);
      const inSuiteOrder = summary.results.map((result, position) => {
        const past = background?.pastWork(result.rule?.text, result.check) ?? [];
        const sources = { plan, trials: trialsUnderTest(result), past, proofOf };
        return { ...findingOf(result, readingOf(result), sources), position };
      });
      const findings = worstFirst(inSuiteOrder);
      const byRule = resultsByRule(rulesOf(plan), findings, parts.measuresRates ? plan.problems : []);
      const counts = countsOf<Key>(byRule, findings);
      const isAnswerable = parts.needsNoTrials?.(summary) || wasAnyJudged(findings);
      const gate = parts.describeGate?.(plan.design);
      const columns = [...plan.agents.map(({ key }) => key), PAST_WORK];
      return {
        question: (counts.isOnlyAsked && parts.questionWhenAsked) || parts.question,
        answer:
          (gate && gateProblem(counts)) ?? (isAnswerable ? parts.answer(counts, summary) : 'Nothing was measured.'),
        overview: overviewOf(byRule, { coverage: summary.coverage, columns, isGate: gate !== undefined }),
        findings,
        instructions: documentsOf(plan),
        tables: [],
        tests: summary.results.map((result, index) =>
          testOf(inSuiteOrder[index]!, {
            suite: suiteName(summary, result.agent),
            classname: `${result.agent}.${result.case ?? 'standing'}`,
          }),
        ),
        ...parts.moreView?.(summary, run),
      };
    },
  };
}
