import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Turn } from '../../agents/types.js';
import { UserError } from '../../errors.js';
import { bundledFillers } from '../../fillers/bundled.js';
import { DEFAULT_DEPTHS } from '../../fillers/depths.js';
import { type PaddingFilter, paddingFilterFor } from '../../fillers/filter.js';
import { ownFillers, readOwnTurns } from '../../fillers/own.js';
import { buildPadding, type Filler, type Padding, type PaddingDesign } from '../../fillers/padding.js';
import { snapshotsFolder } from '../../ledger/layout.js';
import type { Plan } from '../../ledger/types.js';
import { caseJob, plannedArm } from '../../pipeline/cases/case-trials.js';
import { outlineSuite } from '../../pipeline/cases/suite.js';
import type { OpenRun, Outline, Planner } from '../../pipeline/planner.js';
import type { TrialSource } from '../../runner/job.js';
import { basesOf } from '../../suite/bases.js';
import { loadTokenCounter } from '../../text/tokens.js';
import type { DecayDesign } from './design.js';
import { decayMode } from './mode.js';
import { dropGateDefaults } from './study.js';
import { refuseTruncatedPrompt } from './truncated-prompt.js';

export interface DecaySettings extends Partial<PaddingDesign> {
  depths?: number[];
  maxDrop?: number;
}

/** This is enough for three paddings that do not overlap, even in text with many characters to a token. */
const CHARACTERS_READ_PER_TOKEN = 24;
const SAMPLE_TURNS_EACH = 4;
const DEFAULT_MAX_RUNS = 30;
/** The user's own filler is kept with the run, so that a resumed run pads with the same text. */
const FILLER_FILE = 'filler.json';

export function decayPlanner(given: DecaySettings): Planner<DecayDesign> {
  const { depths: asked = DEFAULT_DEPTHS, maxDrop, mode = 'prompt', filler } = given;
  const depths = [...new Set([0, ...asked])].sort((a, b) => a - b);
  const deepest = depths.at(-1)!;
  return {
    mode: decayMode,
    async outline(project, options) {
      if (deepest === 0) throw new UserError('Depth 0 alone shows no decay.', 'Add a depth, such as --depths 20k.');
      const suite = await outlineSuite(project, options, { mayDraft: maxDrop === undefined });
      const padding = { mode, filler: filler && basename(filler) };
      const filter = paddingFilterOf(suite);
      const keptFiles: Outline['keptFiles'] = {};
      if (filler) {
        const paths = suite.instructions.map(({ path }) => path);
        const characters = deepest * CHARACTERS_READ_PER_TOKEN + 100_000;
        const ownTurns = await readOwnTurns(filler, project.root, paths, characters, basesOf(suite.cases));
        // Refuses a filler that is too short now, rather than after the shallow trials are paid for.
        buildPadding(ownFillers(filler, ownTurns)[0]!, deepest, { mode, filter, count: await loadTokenCounter() });
        keptFiles[FILLER_FILE] = JSON.stringify(ownTurns);
      }
      const unavoidable = filter.unavoidable.map((id) => `Check "${id}" matches most text, and so the padding too.`);
      const gated = suite.cases.flatMap(({ checks }) => checks).filter(({ minCompliance }) => minCompliance !== 0);
      const suiteSize = gated.length * (options.agents?.length ?? 1);
      const gate = maxDrop === undefined ? undefined : dropGateDefaults(maxDrop, suiteSize);
      const { runs, maxRuns = gate?.maxRuns ?? DEFAULT_MAX_RUNS } = options;
      const design = { kind: 'decay', depths, maxDrop, padFrom: gate?.padFrom, padding, runs, maxRuns } as const;
      return { ...suite, design, keptFiles, warnings: [...suite.warnings, ...unavoidable] };
    },
    givenAndPlanned({ design: planned }) {
      return {
        '--depths': [given.depths && depths, planned.depths],
        '--max-drop': [maxDrop, planned.maxDrop],
        '--mode': [given.mode, planned.padding?.mode],
        '--filler': [filler && basename(filler), planned.padding?.filler],
      };
    },
    admit(agents) {
      const unable = mode === 'turns' && agents.find(({ takesHistory }) => !takesHistory);
      if (!unable) return;
      throw new UserError(`The agent "${unable.identity.key}" cannot do --mode turns.`, 'Use --mode prompt for it.');
    },
    trials: paddedTrials,
  };
}

async function paddedTrials({ plan, folder }: OpenRun<DecayDesign>): Promise<TrialSource> {
  const { mode = 'prompt', filler: own } = plan.design.padding ?? {};
  const fillers = own ? ownFillers(own, keptTurns(folder)) : bundledFillers(plan.seed);
  const settings = { mode, filter: paddingFilterOf(plan), count: await loadTokenCounter() };
  const built = new Map<string, Padding>();
  return {
    jobFor(request) {
      const job = caseJob(plan, request, plannedArm(plan, request.arm));
      if (request.depth === 0) return job;
      const { prompts, jobs } = plan.cases.find(({ id }) => id === request.subject)!;
      const wordings = jobs ? 1 : prompts.length;
      const filler = fillerFor(fillers, request.slot, wordings, plan.seed);
      const key = `${filler.name} ${request.depth}`;
      const padding = built.get(key) ?? buildPadding(filler, request.depth, settings);
      built.set(key, padding);
      return { ...job, prompt: padding.prefix + job.prompt, history: padding.history, filler: filler.name };
    },
    grade({ agent, depth }, result) {
      // A CLI may compact earlier turns, and the first usage that a `command` agent reports may be of any request.
      const isCounted = mode === 'prompt' && plan.agents.find(({ key }) => key === agent)!.kind !== 'command';
      return Promise.resolve(isCounted ? refuseTruncatedPrompt(result, depth) : result);
    },
  };
}

/** Fillers take turns, and shift where they would otherwise stay in step with the wordings. */
function fillerFor(fillers: Filler[], slot: number, wordings: number, seed: number): Filler {
  const shift = wordings % fillers.length === 0 ? Math.floor(slot / wordings) : 0;
  return fillers[(seed + slot + shift) % fillers.length]!;
}

function keptTurns(runFolder: string): Turn[] {
  const file = join(snapshotsFolder(runFolder), FILLER_FILE);
  if (!existsSync(file)) throw new UserError("The run's copy of its filler is gone.", 'Start a new run.', { file });
  return JSON.parse(readFileSync(file, 'utf8')) as Turn[];
}

function paddingFilterOf({
  cases,
  instructions,
  rules,
}: Pick<Plan, 'cases' | 'instructions' | 'rules'>): PaddingFilter {
  const sample = bundledFillers(0).flatMap((filler) => {
    const turns = filler.turns()[Symbol.iterator]();
    return Array.from({ length: SAMPLE_TURNS_EACH }, () => turns.next().value as Turn);
  });
  return paddingFilterFor(
    cases.flatMap(({ checks }) => checks),
    sample,
    [...instructions, ...Object.values(rules)].map(({ text }) => text),
  );
}
