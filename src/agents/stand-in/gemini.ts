import { toolCallsOf } from './tools.js';
import type { Dialect, Message } from './types.js';
import { sendEvents, sendJson, textOf } from './wire.js';

interface Part {
  text?: string;
  functionCall?: { args: unknown };
  functionResponse?: { response: { output?: string } };
}

interface Body {
  systemInstruction?: { parts: { text?: string }[] };
  contents: { role: string; parts: Part[] }[];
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
      calls: contents
        .flatMap(({ parts }) => parts)
        .flatMap(({ functionCall }) => (functionCall ? JSON.stringify(functionCall.args) : [])),
      tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
    };
  },

  answer(move, { url, tools, response }) {
    const calls = toolCallsOf(move, tools);
    const parts = [
      ...(move.text ? [{ text: move.text }] : []),
      ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } })),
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
