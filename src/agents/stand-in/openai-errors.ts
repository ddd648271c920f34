import type { ServerResponse } from 'node:http';
import type { ProviderError } from './types.js';
import { sendJson } from './wire.js';

const ERRORS: Record<ProviderError, [status: number, code: string, message: string]> = {
  auth: [401, 'invalid_api_key', 'Incorrect API key provided.'],
  'rate-limit': [429, 'rate_limit_exceeded', 'Rate limit reached. Please try again later.'],
  'plan-limit': [429, 'usage_limit_reached', 'The usage limit has been reached'],
  server: [500, 'server_error', 'The server had an error.'],
  overflow: [400, 'context_length_exceeded', "This model's maximum context length is 128000 tokens."],
  'no-credit': [
    429,
    'insufficient_quota',
    'You exceeded your current quota, please check your plan and billing details.',
  ],
};

export function failAsOpenAi(error: ProviderError, response: ServerResponse): void {
  const [status, code, message] = ERRORS[error];
  const reset = error === 'plan-limit' && { resets_at: Math.round(Date.now() / 1000) + 3600 };
  sendJson(response, status, { error: { type: code, code, message, ...reset } });
}
