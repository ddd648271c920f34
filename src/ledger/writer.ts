import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sha256 } from '../text/hash.js';
import { lineOf, linkAfter, parseLine, wholeLines } from './chain.js';
import { markLatest } from './folder.js';
import { LEDGER_FILE, PLAN_FILE, READ_ONLY, trialFolder } from './layout.js';
import { foldersIn } from './locate.js';
import { refuseDeletedRun, unlockRun } from './lock.js';
import { readLedgerText, readRun, trialsOf, ungradedOf } from './read.js';
import { sealRun, unsealRun } from './seal.js';
import { contradictionIn } from './states.js';
import { appendToJournal, keepOnly, readJournal, type TrialContents, writeTrialFiles } from './trial-files.js';
import type { LedgerRecord, Plan, Run, Stop, SummaryRecord, TrialRecord, UngradedTrial } from './types.js';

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
  /** This has the last stored state of each ungraded trial, by id. */
  private readonly ungraded: Map<string, UngradedTrial>;

  constructor(folder: string) {
    this.run = readRun(folder);
    this.file = join(folder, LEDGER_FILE);
    const text = readLedgerText(folder);
    this.bytes = Buffer.byteLength(text.slice(0, text.lastIndexOf('\n') + 1));
    this.head = parseLine(wholeLines(text).at(-1) ?? '')?.hash ?? sha256(readFileSync(join(folder, PLAN_FILE)));
    const ids = [...trialsOf(this.run).map(({ id }) => id), ...this.unfinished().map((folder) => basename(folder))];
    this.lastId = ids.reduce((last, id) => Math.max(last, Number(id) || 0), 0);
    this.ungraded = new Map(ungradedOf(this.run).map((trial) => [trial.id, trial]));
    unsealRun(folder);
    truncateSync(this.file, this.bytes);
  }

  nextTrialId(): string {
    return String(++this.lastId).padStart(5, '0');
  }

  /** A trial's folder is made before its call, so that a crash leaves a trace of what was paid for. */
  markCall(id: string): void {
    mkdirSync(this.folderOf(id), { recursive: true });
  }

  /** Keeps what a call has given so far, so that no failure in grading makes it be paid for again. */
  storeUngraded(trial: Omit<UngradedTrial, 'files'>, contents: TrialContents): void {
    const folder = this.folderOf(trial.id);
    const stored = { ...trial, files: writeTrialFiles(folder, contents, this.ungraded.get(trial.id)?.files) };
    this.ungraded.set(trial.id, stored);
    appendToJournal(folder, stored);
  }

  recordTrial(trial: Omit<TrialRecord, 'files'>, contents: TrialContents): TrialRecord {
    const folder = this.folderOf(trial.id);
    const record = { ...trial, files: writeTrialFiles(folder, contents, this.ungraded.get(trial.id)?.files) };
    this.append(record);
    this.ungraded.delete(trial.id);
    keepOnly(folder, record.files);
    return record;
  }

  /** `id` is the one that `markCall` was given. */
  recordSummary(id: string, record: SummaryRecord): void {
    this.append(record);
    rmSync(this.folderOf(id), { recursive: true, force: true });
  }

  append(record: LedgerRecord): void {
    refuseDeletedRun([this.run.folder]);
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

  /** Returns the folders of trials that began but have no record. */
  unfinished(): string[] {
    const recorded = new Set(trialsOf(this.run).map(({ id }) => id));
    return foldersIn(join(this.run.folder, 'trials')).filter((folder) => !recorded.has(basename(folder)));
  }

  /** Tells whether a killed process has left calls that the ledger does not count yet. */
  hasUncountedCalls(): boolean {
    return this.unfinished().some((folder) => !this.ungraded.has(basename(folder)) || readJournal(folder));
  }

  /** Abandoned trials are removed only once they are counted: on a full disk their folders are the only trace. */
  recordStop(stop: Stop): void {
    const left = this.unfinished().map((folder) => ({
      folder,
      trial: readJournal(folder) ?? this.ungraded.get(basename(folder)),
    }));
    const ungraded = left.flatMap(({ trial }) => trial ?? []);
    const counts = { abandonedCalls: left.length - ungraded.length, ...(ungraded.length > 0 && { ungraded }) };
    this.append({ type: 'stop', at: new Date().toISOString(), ...stop, ...counts });
    for (const trial of ungraded) this.ungraded.set(trial.id, trial);
    for (const { folder, trial } of left) {
      if (trial) keepOnly(folder, trial.files);
      else rmSync(folder, { recursive: true, force: true });
    }
  }

  /** Returns the seal's SHA-256. */
  seal(): string {
    const hash = sealRun(this.run.folder);
    unlockRun(this.run.folder);
    return hash;
  }

  /** Making a folder in a deleted run would bring a part of it back. */
  private folderOf(id: string): string {
    refuseDeletedRun([this.run.folder]);
    return trialFolder(this.run.folder, basename(id));
  }
}
