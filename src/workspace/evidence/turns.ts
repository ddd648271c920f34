import { createPatch } from 'diff';
import type { Changes, FileChange, TurnChanges } from '../../evidence/changes.js';
import { newLinesOf, withoutRepeats, withRepeats } from '../../evidence/new-lines.js';
import { byPath } from './locations.js';

/** The time that a diff takes grows with the square of the number of changed lines. */
const MOST_CHANGED_LINES = 4000;

interface FileStep {
  file: FileChange;
  /** This is the file's section of the turn's diff, unless that is unknown. */
  section: string | undefined;
  /** No earlier turn changed the file, and `section` has only its new lines. */
  isFirst?: true;
}

/** Works out what one turn changed, from all that the agent had changed before it and after it. */
export function changesOfTurn(before: Changes | undefined, after: Changes): TurnChanges {
  const earlier = before?.files ?? [];
  const steps = [
    ...after.files.flatMap((file) => {
      const versions = earlier.filter(({ path }) => path === file.path);
      if (versions.some((version) => isSame(version, file))) return [];
      return stepTo(file, versions.find(({ keptIn }) => keptIn === file.keptIn) ?? versions[0]);
    }),
    ...earlier
      .filter(({ path }) => !after.files.some((file) => file.path === path))
      .map((file) => undoing(file, after)),
  ];
  const newLines = newLinesOf(steps.map(({ section }) => section ?? ''));
  const files = steps.map(({ file, section, isFirst }, index): FileChange => {
    const runs = isFirst ? withReplacedOf(file, newLines[index]!) : newLines[index]!;
    return { ...file, added: withoutRepeats(runs), ...(section === undefined && { isUnread: true }) };
  });
  const disturbed = new Map(before?.dirty?.map(({ path, fate }) => [path, fate]));
  return {
    files: files.sort(byPath),
    commits: without(after.commits, before?.commits),
    restored: without(after.restored, before?.restored).filter(({ path }) => !files.some((file) => file.path === path)),
    dirty: after.dirty?.filter(({ path, fate }) => fate === 'kept' || fate !== disturbed.get(path)),
  };
}

function isSame(one: FileChange, other: FileChange): boolean {
  const isUnread = one.content === undefined && one.change !== 'deleted';
  return (
    one.change === other.change && one.content === other.content && (!isUnread || one.changedAt === other.changedAt)
  );
}

function stepTo(file: FileChange, earlier: FileChange | undefined): FileStep {
  if (!earlier) {
    const hunks = file.added.map(({ line, text }) => `@@ +${line} @@\n+${text.replaceAll('\n', '\n+')}\n`);
    return { file, section: hunks.join(''), isFirst: true };
  }
  const change = file.change === 'deleted' ? 'deleted' : earlier.change === 'deleted' ? 'added' : 'modified';
  return { file: { ...file, change }, section: sectionBetween(earlier, file) };
}

function withReplacedOf({ added }: FileChange, runs: FileChange['added']): FileChange['added'] {
  const sources = withRepeats(added);
  return runs.map((run) => ({ ...run, replaced: sources.findLast(({ line }) => line <= run.line)?.replaced }));
}

/** The turn put the file back as it was at the start, so it wrote no new line. */
function undoing(earlier: FileChange, { restored }: Changes): FileStep {
  const { path } = earlier;
  const change = ({ added: 'deleted', deleted: 'added', modified: 'modified' } as const)[earlier.change];
  const changedAt = restored?.find((file) => file.path === path)?.changedAt;
  const file: FileChange = { path, change, added: [], changedAt };
  return { file, section: (change === 'deleted' && sectionBetween(earlier, file)) || '' };
}

function sectionBetween(...versions: [FileChange, FileChange]): string | undefined {
  const [from, to] = versions.map(({ change, content }) => (change === 'deleted' ? '' : content));
  if (from === undefined || to === undefined) return to === '' ? '' : undefined;
  return createPatch('', from, to, '', '', { context: 0, maxEditLength: MOST_CHANGED_LINES });
}

function without<Entry>(entries: Entry[] = [], earlier: Entry[] = []): Entry[] {
  const seen = earlier.map((entry) => JSON.stringify(entry));
  return entries.filter((entry) => {
    const index = seen.indexOf(JSON.stringify(entry));
    if (index >= 0) seen.splice(index, 1);
    return index < 0;
  });
}
