export interface Place {
  file: string;
  line?: number;
}

/** Bad input or set-up, as opposed to a bug. It is shown without a stack trace, and the exit code is 2. */
export class UserError extends Error {
  constructor(
    readonly problem: string,
    readonly nextStep: string,
    readonly place?: Place,
  ) {
    super(`${place ? `${formatPlace(place)}: ` : ''}${problem}\n${nextStep}`);
  }
}

/** An agent cannot answer at all, as after a failed login. The exit code is 3, because nothing was measured. */
export class OutageError extends UserError {}

export function formatPlace({ file, line }: Place): string {
  return line === undefined ? file : `${file}:${line}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** This also recognises a full disk in the message of a program that agents-bench ran, such as cp or git. */
export function isDiskFull(error: unknown): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  return (
    ['ENOSPC', 'EDQUOT'].includes(code) || /: (No space left on device|Disk quota exceeded)$/m.test(messageOf(error))
  );
}
