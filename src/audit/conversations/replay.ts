import { posix } from 'node:path';
import type { Step } from '../../checks/steps.js';
import { type FileEdit, patchedFilesOf } from '../../conversations/edits.js';
import type { Action } from '../../evidence/actions.js';
import type { Evidence } from '../../evidence/evidence.js';
import { momentOf } from '../../evidence/moment.js';
import { innermostOf } from '../../shell/files.js';
import { hasOption } from '../../shell/invocation.js';
import { showWords } from '../../shell/words.js';
import { clip } from '../../text/clip.js';
import type { RepoLayout } from '../repo-layout.js';
import { RebuiltFile } from './rebuilt-file.js';

/** Such an operand may stand for any file. */
const UNBOUNDED = /^[/:~]|^\.\.?(\/|$)|[*?[$`]/;
const FIXER = /(^|[\s:/-])(fmt|format|fix|write|prettier|black|ruff|isort|gofmt|goimports|rustfmt|pre-commit)\b/;

/** Plays a conversation's steps in order, and keeps what they tell of each file. */
export class Replay {
  readonly files = new Map<string, RebuiltFile>();
  readonly gaps: NonNullable<Evidence['gaps']> = {};
  /** This maps a file to the last time that a command may have rewritten or removed its lines. */
  readonly disturbedAt = new Map<RebuiltFile, number>();
  readonly mayBeDeleted = new Set<string>();
  private readonly seen = new Set<string>();

  constructor(
    private readonly layout: RepoLayout,
    private readonly edits: ReadonlyMap<Action, FileEdit>,
  ) {}

  play(step: Step): void {
    const { action, command } = step;
    if (step.ran === false || action.status) return;
    const edit = this.edits.get(action);
    if (edit) this.applyEdit(step.edited[0]![0]!, edit, step);
    else if (command) this.playCommand(step);
    for (const path of step.read.flat()) this.seen.add(path);
  }

  private applyEdit(path: string, edit: FileEdit, step: Step): void {
    if (edit.change === 'deleted') return this.remove(path, step);
    // An agent reads a file before it overwrites it.
    this.touch(path, step)?.apply(edit, this.seen.has(path));
  }

  private playCommand(step: Step): void {
    const { effect, command, ran, ok } = step;
    const { name, subcommands } = innermostOf(command!.words);
    const verb = name === 'git' ? subcommands[0] : name;
    const [edited, moved] = [this.pathsOf(step.edited), this.pathsOf(step.moved)];
    const typed = command!.input !== undefined && /^(cat|tee)$/.test(name);
    const isSure = ran === true && ok !== false;

    if (isSure && typed && edited.length === 1) this.applyEdit(edited[0]!, typedEditOf(step), step);
    else if (isSure && name === 'apply_patch' && edited.length > 0) this.applyPatch(step, edited);
    else if (isSure && verb === 'rm') for (const path of moved) this.remove(path, step);
    else if (isSure && verb === 'mv' && moved.length === 2) this.move(moved[0]!, moved[1]!, step);
    else {
      const named = [...edited, ...this.pathsOf(step.captured), ...(verb === 'chmod' ? [] : moved)];
      if (ok !== false) for (const path of named) this.touch(path, step)?.apply({}, true);
      this.disturb([...named, ...this.pathsOf(step.mentioned)], step);
    }
    if (step.checkouts.length === 0) return;

    const line = clip(showWords(command!.words), 60);
    const hasWildcards = [...edited, ...moved].some((path) => /^[^/~].*[*?]|^\*/.test(path));
    if (hasWildcards || (/^(script|patch)$/.test(effect) && edited.length === 0)) {
      this.gaps.changes ??= `What "${line}" changed cannot be rebuilt.`;
      this.disturb([...this.files.keys()], step);
    } else if (effect === 'any' || effect === 'checkout') {
      this.gaps.generated ??= `"${line}" may have changed other files.`;
      if (effect === 'checkout') this.playCheckout(step);
      else if (FIXER.test(showWords(command!.words))) this.disturb([...this.files.keys()], step);
    }
  }

  private playCheckout(step: Step): void {
    const git = innermostOf(step.command!.words);
    const [verb = '', all] = [git.subcommands[0], [...this.files.keys()]];
    const operands = git.operands.map(({ text }) => posix.normalize(text).replace(/\/$/, ''));
    const named = all.filter((path) =>
      operands.some((text) => path.endsWith(text) || `/${path}`.includes(`/${text}/`)),
    );
    const discards = /^(restore|revert|clean)$/.test(verb) || hasOption(git, '--hard -f --force');
    const namesFiles =
      /^(restore|clean)$/.test(verb) && operands.length > 0 && !operands.some((text) => UNBOUNDED.test(text));
    const covered = (named.length === 0 && !namesFiles && (discards || operands.includes('.')) ? all : named).filter(
      (path) => verb !== 'clean' || this.files.get(path)!.change === 'added',
    );
    this.disturb(covered, step);
    const onlyUnstages = hasOption(git, '--staged -S') && !hasOption(git, '--worktree -W');
    if (onlyUnstages || !(discards || verb === 'checkout')) return;
    for (const path of covered) this.files.get(path)!.mayBeUndoneAt ??= step.action.startedAt;
  }

  private applyPatch(step: Step, paths: string[]): void {
    const { input, words } = step.command!;
    for (const { path, edit } of patchedFilesOf(input ?? words.join('\n'))) {
      const located = (typed: string): string | undefined =>
        paths.find((one) => typed.endsWith(one) || one.endsWith(typed));
      const [from, to] = [edit.movedFrom && located(edit.movedFrom), located(path)];
      if (from && to) this.move(from, to, step);
      if (to) this.applyEdit(to, edit, step);
    }
  }

  /** Where the shell's folder is in doubt, a path that is known to exist is the likelier one. */
  private pathsOf(places: string[][]): string[] {
    return places.map(
      (place) => place.find((path) => this.files.has(path) || this.layout.isTracked(path)) ?? place[0]!,
    );
  }

  private touch(path: string, { action }: Step): RebuiltFile | undefined {
    if (!this.files.has(path) && !this.layout.isVisible(path)) return undefined;
    const file = this.files.get(path) ?? new RebuiltFile();
    Object.assign(file, { moment: momentOf(action), changedAt: action.endedAt, mayBeUndoneAt: undefined });
    this.files.set(path, file);
    return file;
  }

  private disturb(paths: string[], { action }: Step): void {
    for (const path of paths) if (this.files.has(path)) this.disturbedAt.set(this.files.get(path)!, action.startedAt!);
  }

  private remove(path: string, step: Step): void {
    const program = step.command && innermostOf(step.command.words);
    const isInside = (other: string): boolean => other.startsWith(`${path}/`);
    const inside = [...this.files.keys()].filter(isInside);
    const mayBeFolder =
      !!program &&
      !this.files.has(path) &&
      !this.layout.isTracked(path) &&
      (hasOption(program, '-r') || (program.words.includes('mv') && !posix.extname(path)));
    if (mayBeFolder && this.layout.isVisible(path)) {
      const tracked = this.layout.facts.tracked.filter(isInside);
      // The star stands for whatever a folder held of which nothing is known.
      const held = tracked.length + inside.length > 0 ? tracked : [`${path}/*`];
      for (const one of held) this.mayBeDeleted.add(one);
    }
    for (const removed of inside.length > 0 ? inside : [path]) {
      const known = this.files.get(removed);
      // A file that the conversation never saw may be a by-product. Git only removes or moves the files that it tracks.
      const wasInRepo = known
        ? known.change !== 'added'
        : !program ||
          (!mayBeFolder && (program.name === 'git' || this.seen.has(removed) || this.layout.isTracked(removed)));
      if (wasInRepo)
        Object.assign(this.touch(removed, step) ?? {}, { change: 'deleted', pieces: [], isPartial: false });
      else if (known) this.files.delete(removed);
      else if (this.layout.isVisible(removed)) this.mayBeDeleted.add(removed);
    }
  }

  private move(from: string, typed: string, step: Step): void {
    const to = posix.extname(from) && !posix.extname(typed) ? posix.join(typed, posix.basename(from)) : typed;
    const inside = [...this.files.keys()].filter((other) => other.startsWith(`${from}/`));
    for (const path of inside.length > 0 ? inside : [from]) {
      const {
        pieces = [],
        written = new Map(),
        isPartial = false,
        change,
        isMoved: wasMoved,
      } = this.files.get(path) ?? {};
      const isMoved = wasMoved || change !== 'added';
      this.remove(path, step);
      const target = this.touch(to + path.slice(from.length), step);
      if (target) Object.assign(target, { change: target.change ?? 'added', pieces, written, isPartial, isMoved });
    }
  }
}

/** Returns the edit that `cat` or `tee` makes with a here-document. */
function typedEditOf({ command }: Step): FileEdit {
  const { input = '', redirects, words } = command!;
  const appends = redirects.some(({ operator }) => operator === '>>') || words.includes('-a');
  return appends ? { change: 'modified', replacements: [{ before: '', after: input }] } : { content: input };
}
