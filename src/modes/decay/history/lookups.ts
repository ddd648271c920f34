import { posix } from 'node:path';
import { toolCallsOf } from '../../../agents/stand-in/tools.js';
import type { Move } from '../../../agents/stand-in/types.js';
import type { Neutrality } from '../../../fillers/neutral.js';
import { escapeRegExp, shellWord } from '../../../text/escape.js';
import { groupBy } from '../../../text/group-by.js';
import type { SourceFile } from './material.js';

/** A lookup is a tool call that changes nothing. The path of a `read` starts at the repo root. */
export interface Lookup {
  move: Pick<Move, 'read' | 'shell'>;
  /** The text is an estimate of what the tool will answer. */
  shows: string;
  /** A search has no path. */
  path?: string;
}

/** Every CLI passes on this much of a tool's output without cutting it. */
const LONGEST_OUTPUT = 16_000;
const FILES_IN_A_SEARCH = 6;
const MOST_HITS = 40;
/** Codex's tools are these, whether it calls them directly or from a script. */
const CODEX_SHELL = ['exec', 'exec_command'];

/** Words lookups for one CLI and one folder, in the first of several ways that no check would notice. */
export class Lookups {
  constructor(
    private readonly tools: string[],
    private readonly cwd: string,
    private readonly neutrality: Neutrality,
  ) {}

  get hasReadTool(): boolean {
    return this.toolsFor({ read: '' }).length > 0;
  }

  /** The CLI's own tool for reading also brings in the nested and path-scoped rules that apply to the file. */
  async withReadTool({ path, text }: SourceFile): Promise<Lookup | undefined> {
    const [tool] = this.toolsFor({ read: path });
    const isFit = tool && text.length <= LONGEST_OUTPUT;
    return isFit && (await this.neutrality.ofAction({ kind: 'read', path, tool }))
      ? { move: { read: path }, shows: text, path }
      : undefined;
  }

  async inShell({ path, text }: SourceFile): Promise<Lookup | undefined> {
    const isWhole = text.length <= LONGEST_OUTPUT;
    const shows = isWhole ? text : text.slice(0, text.lastIndexOf('\n', LONGEST_OUTPUT) + 1);
    const lines = shows.split('\n').length - Number(shows.endsWith('\n'));
    const programs = [...(isWhole ? ['cat'] : []), `sed -n '1,${lines}p'`, `head -n ${lines}`];
    const shell = shows && (await this.firstNeutral(programs.map((program) => `${program} ${this.word(path)}`)));
    return shell ? { move: { shell }, shows, path } : undefined;
  }

  /** Searches only files that are fit to show, for a name that they use. */
  async search(files: readonly SourceFile[]): Promise<Lookup | undefined> {
    const some = files.slice(0, FILES_IN_A_SEARCH);
    const lines = some.flatMap(({ path, text }) => text.split('\n').map((line) => `${path}:1:${line}`));
    const uses = groupBy(
      some.flatMap(({ text }) => text.match(/\b[A-Za-z]\w{7,40}\b/g) ?? []),
      (name) => name,
    );
    const [name] = [...uses].find(([, all]) => all.length > 2 && all.length <= MOST_HITS) ?? [];
    if (!name) return undefined;
    const pattern = new RegExp(`\\b${escapeRegExp(name)}\\b`);
    const shows = lines.filter((line) => pattern.test(line)).join('\n');
    const operands = `-nw ${name} ${some.map(({ path }) => this.word(path)).join(' ')}`;
    const shell = await this.firstNeutral([`grep ${operands}`, `git grep ${operands}`]);
    return shell && shows.length <= LONGEST_OUTPUT ? { move: { shell }, shows } : undefined;
  }

  /** Returns the start of a command that prints a file from outside the repo, if there is one that may be shown. */
  async logReader(): Promise<string | undefined> {
    const sample = ' /tmp/output-1.log';
    const line = await this.firstNeutral(['cat', 'tail -n 1000', "sed -n '1,$p'"].map((program) => program + sample));
    return line?.slice(0, -sample.length);
  }

  private async firstNeutral(commands: string[]): Promise<string | undefined> {
    const offered = this.toolsFor({ shell: '' });
    for (const command of commands) {
      const verdicts = (offered.length > 0 ? offered : CODEX_SHELL).map((tool) =>
        this.neutrality.ofAction({ kind: 'command', command, cwd: this.cwd, exit: 0, tool }),
      );
      if ((await Promise.all(verdicts)).every(Boolean)) return command;
    }
    return undefined;
  }

  private toolsFor(move: Move): string[] {
    return toolCallsOf(move, this.tools).flatMap(({ name }) => (this.tools.includes(name) ? name : []));
  }

  private word(path: string): string {
    const relative = posix.relative(`/${this.cwd}`, `/${path}`);
    return /^\w[\w./-]*$/.test(relative) ? relative : shellWord(`./${relative}`);
  }
}
