import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../errors.js';
import { sha256 } from '../text/hash.js';
import { linkAfter, parseLine, wholeLines } from './chain.js';
import { LEDGER_FILE, PLAN_FILE, SEAL_FILE, trialFolder } from './layout.js';
import { foldersIn } from './locate.js';
import { paidTrialsOf, readLedgerText } from './read.js';
import { changedConditions, missingRecords, strayRecords } from './reconcile.js';
import { currentSeal, readSealText, type Seal } from './seal.js';
import type { Run } from './types.js';

/** The fourth condition, `tallies`, compares the stored reports with the ledger. */
export type IntegrityCondition = 'seal' | 'reconciled' | 'conditions' | 'tallies';

export interface IntegrityProblem {
  condition: IntegrityCondition;
  text: string;
  /** The run stopped early and says so. That rules out a ranking, but is no damage. */
  explained?: true;
}

/** Lists the problems that plan, ledger and seal show by themselves, which covers the first three conditions. */
export function ledgerProblems(run: Run): IntegrityProblem[] {
  const stoppedEarly = run.records.at(-1)?.type === 'stop' ? { explained: true as const } : {};
  return [
    ...problems('seal', [...brokenSeal(run.folder), ...brokenLinks(run.folder)]),
    ...problems('reconciled', strayRecords(run)),
    ...problems('reconciled', missingRecords(run)).map((problem) => ({ ...problem, ...stoppedEarly })),
    ...problems('conditions', changedConditions(run)),
  ];
}

/** Reads every file of every trial, so it is kept apart from `ledgerProblems`. */
export function trialFileProblems(run: Run): IntegrityProblem[] {
  const changed = paidTrialsOf(run).flatMap(({ id, files }) =>
    Object.entries(files).flatMap(([name, hash]) => {
      const file = join(trialFolder(run.folder, id), name);
      if (!existsSync(file)) return [`trials/${id}/${name} is missing.`];
      return sha256(readFileSync(file)) === hash ? [] : [`trials/${id}/${name} was changed.`];
    }),
  );
  // A run that is still going, or was killed, has folders that no record names yet.
  const recorded = new Map(paidTrialsOf(run).map(({ id, files }) => [id, files]));
  const isSealed = readSealText(run.folder) !== undefined;
  const added = foldersIn(join(run.folder, 'trials')).flatMap((folder) => {
    const files = recorded.get(basename(folder));
    if (!files) return isSealed ? [`trials/${basename(folder)} was added.`] : [];
    const names = readdirSync(folder).filter((name) => !name.startsWith('.') && !Object.hasOwn(files, name));
    return names.map((name) => `trials/${basename(folder)}/${name} was added.`);
  });
  return problems('seal', [...changed, ...added]);
}

/** A run that was killed has no seal, but its chain still vouches for what it holds. */
export function damageIn(folder: string, ledger?: string): string | undefined {
  return (readSealText(folder) === undefined ? brokenLinks(folder) : brokenSeal(folder, ledger))[0];
}

/** Call this before building on a stored run. */
export function refuseDamaged({ name, folder }: Run): void {
  const damage = brokenLinks(folder)[0] ?? damageIn(folder);
  if (damage) throw new UserError(`Run ${name} is damaged: ${damage}`, `"agents-bench verify ${name}" tells more.`);
}

export function brokenLinks(folder: string): string[] {
  let prev = sha256(readFileSync(join(folder, PLAN_FILE)));
  return wholeLines(readLedgerText(folder)).flatMap((line, index) => {
    const place = `${LEDGER_FILE}:${index + 1}`;
    const link = parseLine(line);
    if (!link) return [`${place} is no record.`];
    const follows = link.prev === prev;
    prev = link.hash;
    const { record } = link;
    const name = record.type === 'trial' ? `trial ${record.id} of ${record.subject}` : `a ${record.type}`;
    if (linkAfter(link.prev, record).hash !== link.hash) return [`${place} (${name}) was changed.`];
    if (follows) return [];
    const cause = index === 0 ? 'a record was dropped, or the plan changed' : 'a record was dropped or moved';
    return [`${place} (${name}) does not follow what is before it: ${cause}.`];
  });
}

function brokenSeal(folder: string, ledger?: string): string[] {
  const text = readSealText(folder);
  if (text === undefined) return [`The run has no ${SEAL_FILE}: it is still going, or was killed.`];
  let sealed: Seal;
  try {
    sealed = { ...(JSON.parse(text) as Seal) };
  } catch {
    return [`${SEAL_FILE} cannot be read.`];
  }
  const now = currentSeal(folder, ledger);
  if (now.plan !== sealed.plan) return [`${PLAN_FILE} was changed after the run was sealed.`];
  if (now.records !== sealed.records)
    return [`${LEDGER_FILE} has ${now.records} records; ${sealed.records} were sealed.`];
  return now.ledger === sealed.ledger ? [] : [`${LEDGER_FILE} was changed after the run was sealed.`];
}

function problems(condition: IntegrityCondition, texts: string[]): IntegrityProblem[] {
  return texts.map((text) => ({ condition, text }));
}
