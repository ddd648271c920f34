import { setMaxListeners } from 'node:events';
import { EXIT } from '../exit-codes.js';
import { STOP_SIGNALS } from '../signals.js';

/** npm passes a Ctrl-C on to a child that the terminal has signalled already. */
const SAME_KEYPRESS_MS = 1000;

/** The first Ctrl-C aborts `work`, which then tidies up. A second one exits at once. */
export async function untilInterrupted(work: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  // Every running trial listens.
  setMaxListeners(0, controller.signal);
  let firstAt: number | undefined;
  const interrupt = (): void => {
    if (Date.now() - (firstAt ??= Date.now()) > SAME_KEYPRESS_MS) process.exit(EXIT.interrupted);
    controller.abort();
  };
  for (const name of STOP_SIGNALS) process.on(name, interrupt);
  try {
    const code = await work(controller.signal);
    return controller.signal.aborted ? EXIT.interrupted : code;
  } catch (error) {
    if (controller.signal.aborted) return EXIT.interrupted;
    throw error;
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, interrupt);
  }
}
