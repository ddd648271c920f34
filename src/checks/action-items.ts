import { momentOf } from '../evidence/moment.js';
import type { ShellCommand } from '../shell/command.js';
import { innermostOf } from '../shell/files.js';
import { parseShell } from '../shell/parse.js';
import { showsHookAtWork } from '../shell/tool-summaries.js';
import { showWords } from '../shell/words.js';
import type { Source } from '../suite/types.js';
import type { FileHistory } from './change-order.js';
import { clipExcerpt } from './excerpt.js';
import type { Item } from './item.js';
import type { PossiblePaths, Step } from './steps.js';
import type { Timeline } from './timeline.js';

type ActionSource = Exclude<Source, 'answer' | 'code' | 'files' | 'commits' | 'dirty'>;

const SKILL_FILE = /(?:^|\/)skills\/(?:[^/]+\/)*([^/*]+)\/SKILL\.md$/;

const SOURCES: Record<ActionSource, (steps: Step[], timeline: Timeline) => Item[]> = {
  commands: (steps) =>
    steps.flatMap((step) => (step.command ? [...echoedItemsOf(step), commandItemOf(step, step.command)] : [])),
  shell: (_, { steps }) => firstStepsOf(steps).flatMap(lineItemOf),
  tools: (_, { steps }) =>
    firstStepsOf(steps).flatMap((step) => {
      const name = step.action.tool ?? (step.action.kind === 'tool' ? step.action.name : undefined);
      return name === undefined ? [] : itemOf({ ...step, ran: true }, name, 'tools');
    }),
  // An agent without a tool for skills loads one by reading its file.
  skills: (steps) =>
    steps.flatMap((step) => {
      const read = step.read.flatMap(([path]) => SKILL_FILE.exec(path!)?.[1] ?? []);
      return (step.action.kind === 'skill' ? [step.action.name] : read).map((name) => itemOf(step, name, 'skills'));
    }),
  reads: (steps) => steps.flatMap((step) => step.read.map((place) => pathItemOf(step, place))),
  edits: (steps, timeline) =>
    [...steps.flatMap((step) => namedEditsOf(step, timeline)), ...scriptedEditsOf(timeline)].sort(
      (a, b) => a.step! - b.step!,
    ),
};

/** Lists the things of one kind that the agent did or tried, in order. */
export function actionItemsOf(source: ActionSource, timeline: Timeline): Item[] {
  if (!timeline.items.has(source)) {
    const mayHaveRun = timeline.steps.filter(({ ran }) => ran !== false);
    timeline.items.set(source, SOURCES[source](mayHaveRun, timeline));
  }
  return timeline.items.get(source)!;
}

function itemOf({ index, action, ran, ok, command }: Step, text: string, place: string): Item {
  return {
    text: text.normalize(),
    place,
    step: index,
    isAttempt: action.status !== undefined,
    ok: action.status ? undefined : ok,
    doubt: ran ? undefined : `There is no telling whether "${clipExcerpt(showWords(command?.words ?? []))}" ran.`,
    moment: momentOf(action),
  };
}

function commandItemOf(step: Step, command: ShellCommand): Item {
  return { ...itemOf(step, showWords(command.words), 'commands'), command };
}

/** Package managers print each script as they start it, also from inside a git hook. */
function echoedItemsOf(step: Step): Item[] {
  const { action, command } = step;
  const { name, program, subcommands } = innermostOf(command!.words);
  const hasHooks = name === 'git' && /^(commit|push)$/.test(subcommands[0] ?? '');
  const output = (action.kind === 'command' && action.output) || '';
  const indirect = (item: Item, ok: boolean | undefined): Item => ({
    ...item,
    ok,
    isIndirect: true,
    doubt: `Only the output of "${clipExcerpt(showWords(command!.words))}" suggests that it ran.`,
  });
  if (!hasHooks && !/^(task|targets)$/.test(program?.operands ?? '')) return [];
  const echoed = [...output.matchAll(/^[$>] (.+)$/gm)].flatMap(([, line]) => parseShell(line!).commands);
  const items = echoed.map((one) =>
    indirect(commandItemOf(step, one), step.ok || echoed.length === 1 ? step.ok : undefined),
  );
  const hook = { ...indirect(itemOf(step, '', 'commands'), undefined), isHook: true };
  return hasHooks && showsHookAtWork(output) ? [...items, hook] : items;
}

function pathItemOf(step: Step, paths: PossiblePaths): Item {
  return { ...itemOf(step, paths[0]!, paths[0]!), paths };
}

function firstStepsOf(steps: Step[]): Step[] {
  return steps.filter(({ action, index }) => steps[index - 1]?.action !== action);
}

function lineItemOf(step: Step): Item | [] {
  const { action } = step;
  if (action.kind !== 'command') return [];
  return itemOf(
    { ...step, ran: true, ok: action.exit === undefined ? undefined : action.exit === 0 },
    action.command,
    'shell',
  );
}

function namedEditsOf(step: Step, { evidence }: Timeline): Item[] {
  const mayHaveChanged = (place: PossiblePaths): boolean =>
    !evidence.restored || [...evidence.files, ...evidence.restored].some(({ path }) => place.includes(path));
  const doubt = (place: PossiblePaths): string => `There is no telling whether a script wrote ${place[0]}.`;
  return [
    ...step.edited.map((place) => pathItemOf(step, place)),
    ...step.mentioned.filter(mayHaveChanged).map((place) => ({ ...pathItemOf(step, place), doubt: doubt(place) })),
  ];
}

/** Lists the files that changed while a script or a patch of the agent's own ran, whether or not it named them. */
function scriptedEditsOf(timeline: Timeline): Item[] {
  const isByHand = (step: Step, history: FileHistory): boolean =>
    step.effect === 'script' || step.effect === 'patch' || (step.edited.length > 0 && history.surelyChanges(step));
  if (
    !timeline.steps.some(
      ({ command, effect, edited }) => command && (effect === 'script' || effect === 'patch' || edited.length > 0),
    )
  )
    return [];
  return timeline.files.flatMap((history) => {
    const { authors, file } = history;
    const author = authors.findLast((step) => step.command && isByHand(step, history));
    if (!author || author.edited.flat().includes(file.path)) return [];
    const isSure = authors.every((step) => isByHand(step, history));
    const doubt = isSure ? undefined : `There is no telling whether a script or a generator wrote ${file.path}.`;
    return { ...pathItemOf(author, [file.path]), doubt };
  });
}
