import { type ReactNode, useState } from 'react';
import { STOP_SIGNALS } from '../signals.js';
import { inertLine } from '../text/terminal.js';
import { text } from './layout/blocks.js';
import { print } from './print.js';
import { Keyboard, typed, useKeys } from './screen/keys.js';
import { showInline } from './screen/mount.js';
import { TextLine } from './screen/text.js';

/** Ctrl-D or a signal counts as no. The question and its answer stay on the screen. */
export async function askYesNo(question: string): Promise<boolean> {
  const prompt = `${inertLine(question)} [y/n] `;
  let answer!: (reply: string) => void;
  const answered = new Promise<string>((resolve) => (answer = resolve));
  const giveUp = (): void => answer('');
  for (const signal of STOP_SIGNALS) process.on(signal, giveUp);
  // While Ink reads keys, the terminal does not turn Ctrl-C into a signal for the process group.
  const remove = showInline(
    <Keyboard onCtrlC={() => process.kill(0, 'SIGINT')}>
      <YesNoPrompt prompt={prompt} onAnswer={answer} />
    </Keyboard>,
  );
  const reply = await answered;
  remove();
  for (const signal of STOP_SIGNALS) process.off(signal, giveUp);
  // Ink leaves stdin reading, for which the shell would suspend a run that has been sent to the background.
  setImmediate(() => process.stdin.pause());
  print([text(prompt + reply)], process.stderr);
  return /^y/i.test(reply);
}

/** Only yes or no is accepted: an Enter that was pressed minutes ago must neither spend money nor end a run. */
function YesNoPrompt({ prompt, onAnswer }: { prompt: string; onAnswer(reply: string): void }): ReactNode {
  const [reply, setReply] = useState('');
  useKeys((key) => {
    if (key === 'ctrl-d') onAnswer('');
    else if (key !== 'return') setReply(typed(reply, key));
    else if (/^(y|yes|n|no)$/i.test(reply.trim())) onAnswer(reply.trim());
    else setReply('');
  });
  return <TextLine line={prompt + reply} wrap="wrap" />;
}
