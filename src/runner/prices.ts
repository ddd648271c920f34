import { createRequire } from 'node:module';
import type * as PriceList from '@pydantic/genai-prices';
import type { Usage } from '../evidence/transcript.js';

/** A call that reports neither its cost nor its tokens counts as this many USD. */
export const FLAT_PRICE_USD = 0.3;

const MAIN_PROVIDERS = ['openai', 'anthropic', 'google'];
/** Models that were retired at much higher prices all have a context of this size or less. */
const OLD_CONTEXT_TOKENS = 200_000;

type Tokens = Pick<Usage, 'input' | 'cached' | 'output' | 'firstInput'>;

let loaded: typeof PriceList | undefined;
let dearest: PriceList.PriceCalculation | undefined;

/** Returns a call's cost, or else the list price of its tokens, or null if it reported neither. */
export function priceOf(usage: Usage, model: string | null): number | null {
  return usage.cost ?? (usage.input === null && usage.output === null ? null : listPrice(usage, model));
}

/** Prices a prompt of this many tokens in USD, with all or none of them read from the provider's cache. */
export function inputPrice(tokens: number, model: string | null, { cached = false } = {}): number {
  return tokens === 0 ? 0 : listPrice({ input: tokens, cached: cached ? tokens : 0, output: 0 }, model);
}

function listPrice(tokens: Tokens, model: string | null): number {
  const { calcPrice } = priceList();
  const input = Math.max(tokens.input ?? 0, tokens.cached ?? 0);
  // Long requests cost more for each token. A call is many requests, each priced at the size of its first.
  const requests = Math.max(1, input / (tokens.firstInput || Infinity));
  const request = {
    input_tokens: input / requests,
    cache_read_tokens: (tokens.cached ?? 0) / requests,
    output_tokens: (tokens.output ?? 0) / requests,
  };
  // Some CLIs put the provider first, as in openai/gpt-5.
  const listed = model ? calcPrice(request, model.split('/').at(-1)!) : null;
  if (listed) return requests * listed.total_price;
  dearest ??= dearestModel();
  return requests * calcPrice(request, dearest.model.id, { providerId: dearest.provider.id })!.total_price;
}

/**
 * Finds the most expensive model that an agent could be running, which is one with a long context and a prompt cache.
 */
function dearestModel(): PriceList.PriceCalculation {
  const { calcPrice, findProvider } = priceList();
  const request = { input_tokens: 100_000, cache_read_tokens: 80_000, output_tokens: 2000 };
  const prices = MAIN_PROVIDERS.flatMap((providerId) =>
    findProvider({ providerId })!
      .models.filter(({ context_window = 0 }) => context_window > OLD_CONTEXT_TOKENS)
      .flatMap(({ id }) => calcPrice(request, id, { providerId }) ?? [])
      .filter(({ model_price }) => model_price.cache_read_mtok !== undefined),
  );
  return prices.reduce((one, other) => (other.total_price > one.total_price ? other : one));
}

/** The list comes with the package, and nothing is fetched. It is slow to load, and most runs never need it. */
function priceList(): typeof PriceList {
  return (loaded ??= createRequire(import.meta.url)('@pydantic/genai-prices') as typeof PriceList);
}
