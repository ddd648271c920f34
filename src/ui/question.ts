import { createInterface } from 'node:readline';
import { inertLine } from '../text/terminal.js';

/**
 * Asks until the answer is yes or no: an Enter pressed minutes ago must neither spend money nor end a run.
 * The terminal stays in line mode, so Ctrl-C is a real signal. That, or the end of input, counts as no.
 */
export function askYesNo(question: string): Promise<boolean> {
  const prompt = (): void => void process.stderr.write(`${inertLine(question)} [y/n] `);
  const input = createInterface({ input: process.stdin, terminal: false });
  // A listener on a signal that nobody else handles would keep it from ending the process.
  const signals = (['SIGINT', 'SIGTERM', 'SIGHUP'] as const).filter((signal) => process.listenerCount(signal) > 0);
  const giveUp = (): void => input.close();
  let answer: boolean | undefined;
  for (const signal of signals) process.on(signal, giveUp);
  input.on('line', (line) => {
    const typed = line.trim().toLowerCase();
    if (!['y', 'yes', 'n', 'no'].includes(typed)) return prompt();
    answer ??= typed.startsWith('y');
    input.close();
  });
  prompt();
  return new Promise((resolve) => {
    input.on('close', () => {
      for (const signal of signals) process.off(signal, giveUp);
      if (answer === undefined) process.stderr.write('\n');
      resolve(answer ?? false);
    });
  });
}
