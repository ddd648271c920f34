import { toolCallOf } from './tools.js';
import type { Dialect, Message, ProviderError } from './types.js';
import { sendEvents, sendJson, textOf } from './wire.js';

interface Body {
  systemInstruction?: { parts: { text?: string }[] };
  contents: { role: string; parts: { text?: string; functionResponse?: { response: { output?: string } } }[] }[];
  tools?: { functionDeclarations?: { name: string }[] }[];
}

const ERRORS: Record<ProviderError, [code: number, status: string, message: string]> = {
  auth: [401, 'UNAUTHENTICATED', 'API key not valid. Please pass a valid API key.'],
  'rate-limit': [429, 'RESOURCE_EXHAUSTED', 'Resource has been exhausted. Please try again later.'],
  'plan-limit': [429, 'RESOURCE_EXHAUSTED', 'You have exhausted your daily quota on this model.'],
  server: [500, 'INTERNAL', 'An internal error has occurred.'],
  overflow: [400, 'INVALID_ARGUMENT', 'The input token count (2000000) exceeds the maximum number of tokens allowed.'],
  'no-credit': [403, 'PERMISSION_DENIED', 'This API method requires billing to be enabled.'],
};

const DAILY_QUOTA = {
  '@type': 'type.googleapis.com/google.rpc.QuotaFailure',
  violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }],
};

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

  fail(error, response) {
    const [code, status, message] = ERRORS[error];
    sendJson(response, code, {
      error: { code, status, message, details: error === 'plan-limit' ? [DAILY_QUOTA] : [] },
    });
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
