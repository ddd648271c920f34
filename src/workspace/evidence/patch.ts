import type { FileChange } from '../../evidence/changes.js';

export interface RawChange {
  status: string;
  path: string;
  /** A renamed file had this path before. */
  from?: string;
  oldMode: string;
  newMode: string;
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
    const [oldMode = '', newMode = '', oldBlob = '', newBlob = '', score = ''] = field().slice(1).split(' ');
    const status = score[0]!;
    const from = status === 'R' ? field() : undefined;
    changes.push({ status, from, path: field(), oldMode, newMode, oldBlob, newBlob });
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

/** Describes a change without its content. A rename becomes a removal and an addition. */
export function toFileChanges({ status, path, from }: RawChange): FileChange[] {
  const change = status === 'D' ? 'deleted' : status === 'A' || status === 'R' ? 'added' : 'modified';
  const file: FileChange = { path, change, added: [] };
  return from === undefined ? [file] : [{ path: from, change: 'deleted', added: [] }, file];
}
