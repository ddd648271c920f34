import { toolCallOf } from './tools.js';
import type { Dialect, Message } from './types.js';
import { sendEvents, sendJson, textOf } from './wire.js';

interface Body {
  systemInstruction?: { parts: { text?: string }[] };
  contents: { role: string; parts: { text?: string; functionResponse?: { response: { output?: string } } }[] }[];
  tools?: { functionDeclarations?: { name: string }[] }[];
}

const STOPS = { 'output-limit': 'MAX_TOKENS', refusal: 'SAFETY' };

export const gemini: Dialect<Body> = {
  path: /:(stream)?generateContent/i,

  read({ systemInstruction, contents, tools = [] }) {
    const parts = contents.flatMap(({ role, parts }) =>
      parts.map(({ text = '', functionResponse }): Message => {
        if (functionResponse) return { role: 'tool', text: functionResponse.response.output ?? '' };
        return { role: role === 'model' ? 'assistant' : 'user', text };
      }),
    );
    return {
      messages: [{ role: 'system', text: textOf(systemInstruction?.parts) }, ...parts],
      tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
    };
  },

  answer(move, { url, tools, response }) {
    const call = toolCallOf(move, tools);
    const parts = [
      ...(move.text ? [{ text: move.text }] : []),
      ...(call ? [{ functionCall: { name: call.name, args: call.input } }] : []),
    ];
    const { input, cached, output } = move.usage;
    const reply = {
      candidates: [{ content: { role: 'model', parts }, finishReason: move.stop ? STOPS[move.stop] : 'STOP' }],
      usageMetadata: {
        promptTokenCount: input,
        cachedContentTokenCount: cached,
        candidatesTokenCount: output,
        totalTokenCount: input + output,
      },
    };
    if (url.includes(':stream')) sendEvents(response, [reply]);
    else sendJson(response, 200, reply);
  },
};
