import type { FileChange } from '../../evidence/changes.js';

export interface RawChange {
  status: string;
  path: string;
  /** Of a renamed file. */
  from?: string;
  oldMode: string;
  oldBlob: string;
  newBlob: string;
}

/** Splits the output of `git diff-index --raw -z --patch` into its changes and, in the same order, each one's patch. */
export function splitDiff(output: Buffer): { changes: RawChange[]; sections: Buffer[] } {
  const changes: RawChange[] = [];
  let at = 0;
  const field = (): string => {
    const start = at;
    at = output.indexOf(0, start) + 1;
    return output.toString('utf8', start, at - 1);
  };
  while (output[at] === ':'.charCodeAt(0)) {
    const [oldMode = '', , oldBlob = '', newBlob = '', score = ''] = field().slice(1).split(' ');
    const status = score[0]!;
    const from = status === 'R' ? field() : undefined;
    changes.push({ status, from, path: field(), oldMode, oldBlob, newBlob });
  }
  const starts: number[] = [];
  for (at += 1; at > 0 && at < output.length; at = output.indexOf('\ndiff --git ', at) + 1) starts.push(at);
  let next = 0;
  const sections = changes.map(({ status }) => {
    const start = starts[next];
    // A file that became a link, or the reverse, is a removal and an addition.
    next += status === 'T' ? 2 : 1;
    return output.subarray(start ?? output.length, starts[next]);
  });
  return { changes, sections };
}

/** Each run of added lines in one file's patch. */
export function addedRuns(section: string): FileChange['added'] {
  const runs: FileChange['added'] = [];
  let line: number | undefined;
  let run: FileChange['added'][number] | undefined;
  for (const text of section.split('\n')) {
    if (text.startsWith('@@ ')) line = Number(/\+(\d+)/.exec(text)![1]);
    else if (text.startsWith('diff ')) line = undefined;
    if (line === undefined || !text.startsWith('+')) {
      run = undefined;
      if (line !== undefined && text.startsWith(' ')) line++;
      continue;
    }
    const added = text.slice(1).replace(/\r$/, '');
    if (run) run.text += `\n${added}`;
    else runs.push((run = { line, text: added }));
    line++;
  }
  return runs;
}
