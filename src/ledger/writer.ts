import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sha256 } from '../text/hash.js';
import { lineOf, linkAfter, parseLine, wholeLines } from './chain.js';
import { claimRunFolder, markLatest } from './folder.js';
import { LEDGER_FILE, PLAN_FILE, READ_ONLY, trialFolder } from './layout.js';
import { foldersIn } from './locate.js';
import { unlockRun } from './lock.js';
import { readLedgerText, readRun, type TrialFile, trialsOf } from './read.js';
import { sealRun, unsealRun } from './seal.js';
import { contradictionIn } from './states.js';
import type { LedgerRecord, Plan, Run, Stop, TrialRecord } from './types.js';

export function createRun(reportsFolder: string, plan: Plan): LedgerWriter {
  return beginRun(claimRunFolder(reportsFolder, new Date(plan.createdAt)), plan);
}

/** Turns a folder from `claimRunFolder` into a run. */
export function beginRun(folder: string, plan: Plan): LedgerWriter {
  const pending = join(folder, `${PLAN_FILE}.part`);
  writeFileSync(pending, `${JSON.stringify(plan, null, 2)}\n`, { mode: READ_ONLY });
  writeFileSync(join(folder, LEDGER_FILE), '');
  renameSync(pending, join(folder, PLAN_FILE));
  markLatest(folder);
  return new LedgerWriter(folder);
}

/** Appends to the ledger of a run that this process has locked. */
export class LedgerWriter {
  readonly run: Run;
  private readonly file: string;
  private head: string;
  private bytes: number;
  private lastId: number;

  constructor(folder: string) {
    this.run = readRun(folder);
    this.file = join(folder, LEDGER_FILE);
    const text = readLedgerText(folder);
    this.bytes = Buffer.byteLength(text.slice(0, text.lastIndexOf('\n') + 1));
    this.head = parseLine(wholeLines(text).at(-1) ?? '')?.hash ?? sha256(readFileSync(join(folder, PLAN_FILE)));
    this.lastId = trialsOf(this.run).reduce((last, { id }) => Math.max(last, Number(id)), 0);
    unsealRun(folder);
    truncateSync(this.file, this.bytes);
  }

  /** Made before the call, so that a crash leaves a trace of what was paid for. */
  openTrial(): string {
    const id = String(++this.lastId).padStart(5, '0');
    mkdirSync(trialFolder(this.run.folder, id), { recursive: true });
    return id;
  }

  recordTrial(trial: Omit<TrialRecord, 'files'>, contents: Partial<Record<TrialFile, string>>): TrialRecord {
    const files: Record<string, string> = {};
    for (const [name, content] of Object.entries(contents)) {
      if (!content) continue;
      writeFileSync(join(trialFolder(this.run.folder, trial.id), name), content, { mode: READ_ONLY });
      files[name] = sha256(content);
    }
    const record = { ...trial, files };
    this.append(record);
    return record;
  }

  append(record: LedgerRecord): void {
    const contradiction = record.type === 'trial' && contradictionIn(record);
    if (contradiction) throw new Error(`Refusing to record trial ${record.id}: ${contradiction}.`);
    const link = linkAfter(this.head, record);
    const line = lineOf(link);
    try {
      appendFileSync(this.file, line);
    } catch (error) {
      // A full disk can leave half a line, which the next record would be glued to.
      truncateSync(this.file, this.bytes);
      throw error;
    }
    this.head = link.hash;
    this.bytes += Buffer.byteLength(line);
    this.run.records.push(record);
  }

  /** The folders of trials that began but have no record. */
  unfinished(): string[] {
    const recorded = new Set(trialsOf(this.run).map(({ id }) => id));
    return foldersIn(join(this.run.folder, 'trials')).filter((folder) => !recorded.has(basename(folder)));
  }

  /** Unfinished trials are removed only once they are counted: on a full disk their folders are the only trace. */
  recordStop(stop: Stop): void {
    const unfinished = this.unfinished();
    this.append({ type: 'stop', at: new Date().toISOString(), ...stop, abandonedCalls: unfinished.length });
    for (const folder of unfinished) rmSync(folder, { recursive: true, force: true });
  }

  /** Returns the seal's SHA-256. */
  seal(): string {
    const hash = sealRun(this.run.folder);
    unlockRun(this.run.folder);
    return hash;
  }
}
