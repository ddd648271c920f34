import { basename } from 'node:path';
import { canCompact, canFork } from '../../agents/sessions.js';
import type { Agent, Turn } from '../../agents/types.js';
import { UserError } from '../../errors.js';
import { DEFAULT_COMPACTED_DEPTHS, DEFAULT_DEPTHS } from '../../fillers/depths.js';
import { ownFillers, readOwnTurns } from '../../fillers/own.js';
import { buildPadding } from '../../fillers/padding.js';
import { outlineSuite } from '../../pipeline/cases/suite.js';
import type { RunOptions } from '../../pipeline/context.js';
import type { Outline, Planner } from '../../pipeline/planner.js';
import { basesOf } from '../../suite/bases.js';
import { loadTokenCounter } from '../../text/tokens.js';
import { type DecayDesign, needsHistory, type PaddingDesign, type PaddingMode } from './design.js';
import { FILLER_FILE, paddingFilterOf } from './fillers.js';
import { recordHistories } from './history/record-all.js';
import { decayMode } from './mode.js';
import { paddedTrials } from './padded-trials.js';
import { dropGateDefaults } from './study.js';

export interface DecaySettings {
  depths?: number[];
  maxDrop?: number;
  mode?: PaddingMode;
  filler?: string;
}

/** This is enough for three paddings that do not overlap, even in text with many characters to a token. */
const CHARACTERS_READ_PER_TOKEN = 24;
const DEFAULT_MAX_RUNS = 30;

const CAN_DO: Record<PaddingMode, (agent: Agent) => boolean> = {
  work: canFork,
  compact: canCompact,
  turns: ({ takesHistory }) => takesHistory,
  prompt: () => true,
};

export function decayPlanner(given: DecaySettings): Planner<DecayDesign> {
  const { maxDrop, mode, filler } = given;
  const asked = given.depths ?? (mode === 'compact' ? DEFAULT_COMPACTED_DEPTHS : DEFAULT_DEPTHS);
  const depths = [...new Set([0, ...asked])].sort((a, b) => a - b);
  const deepest = depths.at(-1)!;
  return {
    mode: decayMode,
    async outline(project, options) {
      if (deepest === 0) throw new UserError('Depth 0 alone shows no decay.', 'Add a depth, such as --depths 20k.');
      if (mode === 'compact') refuseWithSummaries(options, maxDrop);
      const suite = await outlineSuite(project, options, { mayDraft: maxDrop === undefined });
      const keptFiles: Outline['keptFiles'] = {};
      if (filler) {
        const paths = suite.instructions.map(({ path }) => path);
        const characters = deepest * CHARACTERS_READ_PER_TOKEN + 100_000;
        const ownTurns = await readOwnTurns(filler, project.root, paths, characters, basesOf(suite.cases));
        keptFiles[FILLER_FILE] = JSON.stringify(ownTurns);
      }
      const unavoidable = paddingFilterOf(suite).unavoidable.map(
        (id) => `Check "${id}" matches most text, and so the text that fills the context too.`,
      );
      const gated = suite.cases.flatMap(({ checks }) => checks).filter(({ minCompliance }) => minCompliance !== 0);
      const suiteSize = gated.length * (options.agents?.length ?? 1);
      const gate = maxDrop === undefined ? undefined : dropGateDefaults(maxDrop, suiteSize);
      const { runs, maxRuns = gate?.maxRuns ?? DEFAULT_MAX_RUNS } = options;
      const design = { kind: 'decay', depths, maxDrop, padFrom: gate?.padFrom, runs, maxRuns } as const;
      return { ...suite, design, keptFiles, warnings: [...suite.warnings, ...unavoidable] };
    },
    givenAndPlanned({ design: planned }) {
      return {
        '--depths': [given.depths && depths, planned.depths],
        '--max-drop': [maxDrop, planned.maxDrop],
        '--mode': [mode, planned.padding?.mode],
        '--filler': [filler && basename(filler), planned.padding?.filler],
      };
    },
    admit(agents) {
      const unable = mode && agents.find((agent) => !CAN_DO[mode](agent));
      if (!unable) return;
      const others = Object.entries(CAN_DO).flatMap(([name, canDo]) => (canDo(unable) ? `--mode ${name}` : []));
      const problem = `The agent "${unable.identity.key}" cannot do --mode ${mode}.`;
      throw new UserError(problem, `Use ${others.join(' or ')} for it.`);
    },
    async fit(outline, agents) {
      const padding = { ...(mode ? { mode } : defaultModeFor(agents)), filler: filler && basename(filler) };
      const textMode = padding.inPrompt ? 'prompt' : padding.mode;
      if (filler && !needsHistory(textMode)) {
        // Refuses a filler that is too short now, rather than after the shallow trials are paid for.
        const [own] = ownFillers(filler, JSON.parse(outline.keptFiles![FILLER_FILE]!) as Turn[]);
        buildPadding(own!, deepest, {
          mode: textMode,
          filter: paddingFilterOf(outline),
          count: await loadTokenCounter(),
        });
      }
      return { ...outline, design: { ...outline.design, padding } };
    },
    prepare: recordHistories,
    trials(run, { options }) {
      if (run.plan.design.padding?.mode === 'compact') refuseWithSummaries(options);
      return paddedTrials(run);
    },
  };
}

function defaultModeFor(agents: readonly Agent[]): PaddingDesign {
  const inPrompt = agents.filter((agent) => !canFork(agent)).map(({ identity }) => identity.key);
  if (inPrompt.length === agents.length) return { mode: 'prompt' };
  return inPrompt.length > 0 ? { mode: 'work', inPrompt } : { mode: 'work' };
}

function refuseWithSummaries({ queue }: RunOptions, maxDrop?: number): void {
  if (queue) {
    throw new UserError(
      '--mode compact pays for its summaries on this machine, so it takes no --queue.',
      'Leave out --queue.',
    );
  }
  if (maxDrop !== undefined) {
    throw new UserError(
      'A gate needs many independent trials, and those of --mode compact share a few summaries.',
      'Leave out --max-drop, or use --mode work.',
    );
  }
}
