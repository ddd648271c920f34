import type { TrialResult } from '../../runner/job.js';

/** A vendor's tokenizer may count fewer tokens than ours, though the CLI's own prompt mostly makes up for that. */
const LEAST_SHARE_OF_DEPTH = 0.85;

/**
 * Some servers, such as Ollama, silently drop the start of a prompt that does not fit. The instructions go first, which
 * would pass for decay. So a trial whose provider counted fewer tokens than the padding alone is an overflow.
 */
export function refuseTruncatedPrompt(result: TrialResult, depth: number): TrialResult {
  const { ending, usage, compacted } = result.evidence;
  if (ending.kind === 'outage' || compacted || !usage.firstInput || usage.firstInput >= depth * LEAST_SHARE_OF_DEPTH)
    return result;
  const detail = `The model read only ${usage.firstInput} tokens at a depth of ${depth}. Give it a longer context, or use smaller --depths.`;
  return {
    ...result,
    evidence: { ...result.evidence, ending: { kind: 'outage', cause: 'overflow', detail } },
    results: Object.fromEntries(Object.keys(result.results).map((id) => [id, { outcome: 'outage', reason: detail }])),
  };
}
