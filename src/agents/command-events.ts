import { closeSync, fstatSync, type FSWatcher, openSync, watch } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { type Action, tailOf } from '../evidence/actions.js';
import type { Ending, Transcript } from '../evidence/transcript.js';
import { parseJsonObject } from '../text/json-lines.js';
import { readUntrustedFile } from './home-files.js';
import { addUsage, noUsage } from './reply.js';

type Reported = Pick<Transcript, 'actions' | 'unreadable' | 'timesAreReported' | 'compacted' | 'usage' | 'model'> & {
  ending?: Ending;
};

export const NO_EVENTS: Reported = { actions: null, usage: noUsage(), model: null };

const name = z.string().optional();
const eventSchema = z
  .object({
    command: name,
    exit: z.int().nullish(),
    output: z.string().nullish(),
    read: name,
    edit: name,
    tool: name,
    skill: name,
    compacted: z.boolean().optional(),
    cut_short: z.string().optional(),
    overflow: z.string().optional(),
    model: z.unknown().optional(),
    usage: z.unknown().optional(),
  })
  // Unknown keys are dropped, so a mistyped event would otherwise read as no action.
  .refine((event) => Object.keys(event).some((key) => key !== 'exit' && key !== 'output'));

/** A `command` agent appends what it does to this file. Watching it grow tells when each line was written. */
export class EventsFile {
  private readonly descriptor: number;
  private readonly watcher: FSWatcher;
  private readonly growth: { size: number; mtimeMs: number }[] = [];

  constructor(
    private readonly folder: string,
    private readonly name: string,
  ) {
    this.descriptor = openSync(join(folder, name), 'wx+');
    this.noteGrowth();
    this.watcher = watch(join(folder, name), () => this.noteGrowth());
  }

  stopWatching(): void {
    this.watcher.close();
    this.noteGrowth();
    closeSync(this.descriptor);
  }

  async read(): Promise<Reported> {
    const text = await readUntrustedFile(this.folder, this.name);
    if (text === undefined) return NO_EVENTS;
    const reported: Reported = { actions: null, timesAreReported: true, usage: noUsage(), model: null };
    const actions: Action[] = [];
    const lines = text.split('\n');
    let [end, mark] = [0, 0];
    for (const [index, line] of lines.entries()) {
      end += Buffer.byteLength(line) + 1;
      while (mark < this.growth.length - 1 && this.growth[mark]!.size < end) mark++;
      const event = eventSchema.safeParse(parseJsonObject(line)).data;
      // An agent that is ended may leave half a last line.
      if (!event && line.trimStart().startsWith('{') && index < lines.length - 1)
        reported.unreadable ??= `line ${index + 1} of its events is not a valid event`;
      if (!event) continue;
      const endedAt = this.growth[mark]!.mtimeMs;
      const startedAt = this.growth[mark]!.size === end ? endedAt : (this.growth[mark - 1]?.mtimeMs ?? 0);
      if (event.compacted) reported.compacted = true;
      const moment = { startedAt, endedAt, turn: 1, afterCompaction: reported.compacted };
      for (const action of actionsIn(event)) actions.push({ ...action, ...moment });
      if (typeof event.model === 'string') reported.model = event.model;
      if (event.cut_short) reported.ending = { kind: 'cut-short', detail: event.cut_short };
      if (event.overflow) reported.ending = { kind: 'outage', cause: 'overflow', detail: event.overflow };
      if (event.usage) addUsage(reported.usage, event.usage);
      reported.usage.firstInput ??= reported.usage.input ?? undefined;
    }
    return { ...reported, actions: reported.unreadable ? null : actions };
  }

  private noteGrowth(): void {
    const { size, mtimeMs } = fstatSync(this.descriptor);
    if (size !== this.growth.at(-1)?.size) this.growth.push({ size, mtimeMs });
  }
}

function* actionsIn({
  command,
  exit,
  output,
  read,
  edit,
  tool,
  skill,
}: z.infer<typeof eventSchema>): Generator<Action> {
  if (command !== undefined)
    yield { kind: 'command', command, exit: exit ?? undefined, output: output == null ? undefined : tailOf(output) };
  if (read !== undefined) yield { kind: 'read', path: read };
  if (edit !== undefined) yield { kind: 'edit', path: edit };
  if (tool !== undefined) yield { kind: 'tool', name: tool };
  if (skill !== undefined) yield { kind: 'skill', name: skill };
}
