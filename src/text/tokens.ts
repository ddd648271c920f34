export type TokenCounter = (text: string) => number;

let counter: Promise<TokenCounter> | undefined;

/** Counts in OpenAI's o200k_base. Other vendors' models count differently, so treat the figure as an estimate. */
export function loadTokenCounter(): Promise<TokenCounter> {
  return (counter ??= createCounter());
}

/** Estimates a token count without the encoder, which is slow to load and takes more memory than the rest of a run. */
export function estimateTokens(text: string): number {
  const asciiPieces = text.match(/[A-Z]?[a-z]{1,10}|[A-Z]{1,4}|\d{1,3}|[!-/:-@[-`{-~]{1,3}/g) ?? [];
  const otherBytes = Buffer.byteLength(text.replace(/\p{ASCII}/gu, ''));
  return asciiPieces.length + Math.ceil(otherBytes / 4);
}

async function createCounter(): Promise<TokenCounter> {
  const { get_encoding } = await import('tiktoken');
  const encoding = get_encoding('o200k_base');
  return (text) => {
    let tokens = 0;
    // The encoder's time grows with the square of a word's length. So it gets short pieces, cut between words where
    // possible.
    for (const [piece] of text.matchAll(/.{1,500}(?:$|(?<=\S)(?= \S))|.{1,500}/gsu)) {
      tokens += encoding.encode_ordinary(piece).length;
    }
    return tokens;
  };
}
