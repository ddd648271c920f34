import { sendEvents, sendJson } from '../../../dist/agents/stand-in/wire.js';

const ANTHROPIC = {
  auth: [401, 'authentication_error', 'invalid x-api-key'],
  'rate-limit': [429, 'rate_limit_error', 'This request would exceed your rate limit.'],
  'plan-limit': [429, 'rate_limit_error', "This request would exceed your account's rate limit."],
  server: [500, 'api_error', 'Internal server error'],
  overflow: [400, 'invalid_request_error', 'prompt is too long: 1200000 tokens > 1000000 maximum'],
};
const GEMINI = {
  auth: [401, 'UNAUTHENTICATED', 'API key not valid. Please pass a valid API key.'],
  'rate-limit': [429, 'RESOURCE_EXHAUSTED', 'Resource has been exhausted. Please try again later.'],
  'plan-limit': [429, 'RESOURCE_EXHAUSTED', 'You have exhausted your daily quota on this model.'],
  server: [500, 'INTERNAL', 'An internal error has occurred.'],
  overflow: [400, 'INVALID_ARGUMENT', 'The input token count (2000000) exceeds the maximum number of tokens allowed.'],
};
const OPENAI = {
  auth: [401, 'invalid_api_key', 'Incorrect API key provided.'],
  'rate-limit': [429, 'rate_limit_exceeded', 'Rate limit reached. Please try again later.'],
  'plan-limit': [429, 'usage_limit_reached', 'The usage limit has been reached'],
  server: [500, 'server_error', 'The server had an error.'],
  overflow: [400, 'context_length_exceeded', "This model's maximum context length is 128000 tokens."],
};
const DAILY_QUOTA = {
  '@type': 'type.googleapis.com/google.rpc.QuotaFailure',
  violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }],
};

/** Lets a script's step be `{ hang: true }`, or `{ error, headers }` with one of the errors above. */
export function withFailures(step) {
  if (step.hang) return () => {};
  if (!step.error) return step;
  return (response) => {
    for (const [name, value] of Object.entries(step.headers ?? {})) response.setHeader(name, value);
    const { url } = response.req;
    const fail = url.includes('/messages')
      ? failAsAnthropic
      : /generateContent/i.test(url)
        ? failAsGemini
        : failAsOpenAi;
    fail(step.error, response);
  };
}

const inAnHour = () => Math.round(Date.now() / 1000) + 3600;

function failAsAnthropic(error, response) {
  const [status, type, message] = ANTHROPIC[error];
  if (error === 'plan-limit') {
    response.setHeader('anthropic-ratelimit-unified-status', 'rejected');
    response.setHeader('anthropic-ratelimit-unified-representative-claim', 'five_hour');
    response.setHeader('anthropic-ratelimit-unified-reset', inAnHour());
  }
  sendJson(response, status, { type: 'error', error: { type, message } });
}

function failAsGemini(error, response) {
  const [code, status, message] = GEMINI[error];
  sendJson(response, code, { error: { code, status, message, details: error === 'plan-limit' ? [DAILY_QUOTA] : [] } });
}

function failAsOpenAi(error, response) {
  const [status, code, message] = OPENAI[error];
  if (error === 'overflow' && response.req.url.includes('/responses')) {
    const failure = { code, message: 'Your input exceeds the context window of this model.' };
    sendEvents(response, [{ type: 'response.failed', response: { id: 'resp_0', status: 'failed', error: failure } }]);
  } else {
    const reset = error === 'plan-limit' && { resets_at: inAnHour() };
    sendJson(response, status, { error: { type: code, code, message, ...reset } });
  }
}
