const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
export const EXIT_INTERRUPTED = 130;
/** npm passes a Ctrl-C on to a child that the terminal has signalled already. */
const SAME_KEYPRESS_MS = 1000;

/** The first Ctrl-C aborts `work`, which then tidies up. A second one exits at once. */
export async function untilInterrupted(work: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const interrupt = (): void => {
    if (Date.now() - (firstAt ??= Date.now()) > SAME_KEYPRESS_MS) process.exit(EXIT_INTERRUPTED);
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    const code = await work(controller.signal);
    return controller.signal.aborted ? EXIT_INTERRUPTED : code;
  } catch (error) {
    if (controller.signal.aborted) return EXIT_INTERRUPTED;
    throw error;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
