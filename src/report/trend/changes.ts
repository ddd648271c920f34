import { patchBetween } from '../../instructions/patch.js';
import type { InstructionFile } from '../../instructions/types.js';
import type { Measured } from '../../ledger/baseline.js';
import { listed } from '../../text/clip.js';
import type { Measurement, RunChange } from './types.js';

export function keyOf({ agent, simulated, kind, id }: Measured): string {
  return JSON.stringify([agent, simulated, kind, id]);
}

/** Returns what differs between two runs that could move a rate. */
export function changesBetween(
  earlier: Pick<Measurement, 'conditions' | 'instructions'>,
  later: Measurement,
): RunChange[] {
  const [before, after] = [earlier.conditions, later.conditions];
  const changes: RunChange[] = [];
  const [oldFiles, newFiles] = comparable(earlier.instructions, later.instructions);
  const paths = changedPaths(oldFiles, newFiles);
  if (paths.length > 0) {
    changes.push({
      what: 'instructions',
      text: listed(paths),
      patch: patchBetween(oldFiles, newFiles),
    });
  }
  const compare = (what: RunChange['what'], name: string, old: string | null, now: string | null): void => {
    if (old !== now) changes.push({ what, text: `${name} (${old ?? 'unknown'} to ${now ?? 'unknown'})` });
  };
  compare('model', 'the model', before.model, after.model);
  compare('version', "the agent's version", before.version, after.version);
  if (before.settings !== after.settings) changes.push({ what: 'settings', text: "the agent's settings" });
  const definition = later.subject.kind === 'task' ? 'task' : 'case';
  if (before.definition !== after.definition) changes.push({ what: definition, text: `the ${definition}` });
  if (before.code !== after.code) changes.push({ what: 'code', text: "the repo's code or history" });
  return changes;
}

export function changesText(changes: RunChange[]): string {
  if (changes.length > 0) return `What changed: ${changes.map(({ text }) => text).join('; ')}.`;
  return 'Nothing that a run records has changed; the provider may have changed the model behind its name.';
}

/** Runs of 0.1.0 did not record imports, so an import that only one run has is no sign of an edit. */
export function comparable(a: InstructionFile[], b: InstructionFile[]): [InstructionFile[], InstructionFile[]] {
  const isComparable = ({ path, importedBy }: InstructionFile): boolean =>
    !importedBy || [a, b].every((files) => files.some((file) => file.path === path));
  return [a.filter(isComparable), b.filter(isComparable)];
}

function changedPaths(before: InstructionFile[], after: InstructionFile[]): string[] {
  const [old, now] = [before, after].map((files) => new Map(files.map((file) => [file.path, file.link ?? file.text])));
  return [...new Set([...old!.keys(), ...now!.keys()])].filter((path) => old!.get(path) !== now!.get(path));
}
