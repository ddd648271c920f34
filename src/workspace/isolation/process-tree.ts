import { setTimeout as sleep } from 'node:timers/promises';
import { execa, type Options } from 'execa';
import { markedProcesses, MARKER, signalAll } from './processes.js';
import { guardGroup } from './watchdog.js';

/** These descriptors become stdin, stdout and stderr. */
export type Stdio = [number, number, number];

interface Command {
  argv: string[];
  env: Record<string, string>;
  stdio: Stdio;
  mark: string;
  hasPidNamespace?: boolean;
}

/** A process tree is a command together with every process that it starts. */
export interface ProcessTree {
  /** Resolves once all of them are gone. `status` is what the command wrote to descriptor 3. */
  exited: Promise<{ code: number | null; status: string }>;
  signal(name: NodeJS.Signals): void;
  /** This is the last resort, because it kills bubblewrap too, which then cannot wait for the processes inside. */
  killGroup(): void;
}

export function startProcessTree({
  argv: [program, ...args],
  env,
  stdio,
  mark,
  hasPidNamespace,
}: Command): ProcessTree {
  const subprocess = execa(program!, args, {
    env: { ...env, [MARKER]: mark },
    extendEnv: false,
    cwd: '/',
    // execa takes any descriptor, although its types name only those up to 9.
    stdio: [...stdio, 'pipe'] as Options['stdio'],
    detached: true,
    reject: false,
  });
  const { pid } = subprocess;
  const group = pid === undefined ? [] : [-pid];
  const inside = (): number[] => markedProcesses(mark).filter((other) => other !== pid);
  const killGroup = (): void => signalAll(group, 'SIGKILL');

  const waitForAll = async (): ProcessTree['exited'] => {
    const { exitCode, stdio: outputs, cause } = await subprocess;
    if (cause) throw cause;
    // The kernel has already ended all processes of a PID namespace by the time that bubblewrap exits.
    if (!hasPidNamespace) {
      killGroup();
      await killUntilGone(inside);
    }
    return { code: exitCode ?? null, status: String(outputs.at(3)) };
  };
  return {
    exited: waitForAll().finally(pid === undefined ? undefined : guardGroup(pid)),
    signal: (name) => signalAll([...(hasPidNamespace ? [] : group), ...inside()], name),
    killGroup,
  };
}

/** A process may fork between being found and being killed, so the search is repeated. */
async function killUntilGone(find: () => number[]): Promise<void> {
  for (let round = 0; round < 200; round++) {
    const left = find();
    if (left.length === 0) return;
    signalAll(left, 'SIGKILL');
    await sleep(5);
  }
}
