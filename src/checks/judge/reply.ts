const FIELD = '(occasion|reason|answer|quote|missing)';
const HEADING = /^[\s#*>-]*(?:(?:Question|Q) ?(\d+)\b[*:.)]*|(\d+)\** ?(?:[:.)]|$)\**)(.*)/i;
const FIELD_LINE = new RegExp(`^[\\s*>-]*${FIELD}\\**:(?:\\*\\*)?(.*)`, 'i');
const BEFORE_INLINE_FIELD = new RegExp(`[|;,] (?=${FIELD}:)`, 'i');
/** The word must stand alone, so that "no idea" and "yes or no" are not taken for answers. */
const VERDICT = /^(yes|no|n\/a)(?:$|[.,:;!](?: |$)| ?[–—]| -| (?=\(|because ))(.*)/i;
const EMPTY = /^[\s"(`*-]*(?:none|nothing|n\/a|null|no|not applicable)?[\s".)`*-]*$|^<(?:action, |one line )/i;

type Block = { heading: string } & Partial<Record<'occasion' | 'reason' | 'answer' | 'quote' | 'missing', string>>;

/** This is what a judge said to one question. The verdict `n/a` means that the question had no occasion. */
export interface Answer {
  verdict: 'yes' | 'no' | 'n/a';
  reason: string;
  quote?: string;
  missing?: string;
}

/** Returns the answers in the order of the questions. One that is absent, unclear or contradicted is undefined. */
export function readReply(reply: string, count: number): (Answer | undefined)[] {
  // The reply to a single question may lack its number. A refusal such as "No, I cannot" is still no answer.
  const isLoneWord = /^\W*(?:yes|no)\W*$/i.test(reply);
  const blocks = blocksOf(count === 1 ? `1:${isLoneWord ? '' : '\n'}${reply.trim()}` : reply);
  return Array.from({ length: count }, (_, index) => {
    const answers = blocks.flatMap(([number, block]) => (number === index + 1 && answerIn(block)) || []);
    return answers.every(({ verdict }) => verdict === answers[0]!.verdict) ? answers[0] : undefined;
  });
}

function blocksOf(reply: string): [number, Block][] {
  const blocks: [number, Block][] = [];
  let awaitsQuote = false;
  for (const line of reply.split(/\r?\n/).filter((one) => !/^\s*(?:```\w*)?\s*$/.test(one))) {
    const [, named, bare, rest = ''] = HEADING.exec(line) ?? [];
    const number = named ?? bare;
    if (number) blocks.push([Number(number), { heading: rest }]);
    for (const piece of number ? rest.split(BEFORE_INLINE_FIELD) : [line]) {
      const [, key, value = ''] = FIELD_LINE.exec(piece) ?? [];
      const [current, block] = blocks.at(-1) ?? [];
      if (!block) continue;
      const field = key?.toLowerCase() as keyof Block | undefined;
      // A repeated field starts another block, whose heading was left out or could not be read.
      if (field && field in block) blocks.push([field === 'answer' ? current! : 0, { heading: '', [field]: value }]);
      else if (field) block[field] = value.trim();
      else if (awaitsQuote && !number) block.quote = piece.trim();
      awaitsQuote = field === 'quote' && /^\s*(?:```\w*)?\s*$/.test(value);
    }
  }
  return blocks;
}

function answerIn({ heading, occasion, reason, answer, quote, missing }: Block): Answer | undefined {
  const verdictIn = (text = ''): string[] => VERDICT.exec(text.replace(/[*`"]/g, '').trim())?.slice(1) ?? [];
  const [hadOccasion, why = ''] = verdictIn(occasion);
  if (hadOccasion && hadOccasion.toLowerCase() !== 'yes') return { verdict: 'n/a', reason: reason ?? why.trim() };
  if (occasion !== undefined && !hadOccasion) return undefined;
  // Models often shorten a block to "3: no - the reason".
  const [verdict, remark = ''] = verdictIn(answer ?? (occasion === undefined ? heading : ''));
  if (!verdict) return undefined;
  const given = (text = ''): string | undefined => (EMPTY.test(text) ? undefined : text);
  return {
    verdict: verdict.toLowerCase() as Answer['verdict'],
    reason: reason ?? remark.trim(),
    quote: given(quote),
    missing: given(missing),
  };
}
