import type { Ending } from '../../evidence/transcript.js';
import { parseJsonObject } from '../../text/json-lines.js';
import { report } from './events.js';
import type { Limits } from './limits.js';
import type { Chat, Message } from './model-server.js';
import { stepSchema, TOOL_GUIDE, useTool } from './tools.js';

/** A few repeated steps in a row are normal, as when the tests and the linter run again after an edit. */
const MOST_REPEATS = 5;

export type Outcome = { kind: 'answered'; text: string } | Extract<Ending, { kind: 'cut-short' | 'outage' }>;

/** Lets the model use tools until it answers. The steps go to stderr, which is stored with the trial. */
export async function converse(
  chat: Chat,
  opening: readonly Message[],
  { maxSteps, maxTokens }: Limits,
): Promise<Outcome> {
  const messages = [...opening];
  const taken = new Set<string>();
  let repeats = 0;
  for (let steps = 0; steps < maxSteps; steps++) {
    const { text, isCut, usage } = await chat(messages);
    report({ usage: { ...usage, cost: 0 } });
    console.error(`> ${text}`);
    if (isCut && (usage.output ?? maxTokens) < maxTokens) {
      return { kind: 'outage', cause: 'overflow', detail: "The model's context filled up during a reply." };
    }
    if (isCut) return { kind: 'cut-short', detail: `A reply reached the limit of ${maxTokens} tokens.` };

    // A server that ignores the schema lets a model put a code fence or prose around the step.
    const { data: step } = stepSchema.safeParse(
      parseJsonObject(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)),
    );
    if (step?.tool === 'answer') return { kind: 'answered', text: step.text };
    const result = step ? await useTool(step) : `That was not a use of a tool. ${TOOL_GUIDE}`;
    console.error(result);

    // Results are not compared, since a time or a log's name in them would hide a loop.
    repeats = taken.has(JSON.stringify(step)) ? repeats + 1 : 0;
    taken.add(JSON.stringify(step));
    if (repeats === MOST_REPEATS) return { kind: 'cut-short', detail: 'The model kept repeating its earlier steps.' };
    const reminder =
      repeats > 1
        ? 'You have done this before. Do something else, or answer.'
        : 'Use another tool to go on with my request, or answer if all of it is done.';
    messages.push(
      { role: 'assistant', content: text },
      { role: 'user', content: `<tool_result>\n${result.trimEnd()}\n</tool_result>\n${reminder}` },
    );
  }
  return { kind: 'cut-short', detail: `The model had not answered after ${maxSteps} steps.` };
}
