import type { Reading } from '../types.js';
import { dutyAbove } from './duty.js';
import { isGeneral } from './occasion.js';

export const OCCASION =
  /\b(?:before|prior to|after|when(?= (?:you(?:'re| are|'ve| have)? )?(?:done|finish))|at the end of|once you|(?:on|for|with) (?:every|each)(?= commit| change)|(?:verify|validate)(?= (?:your |all |any )?(?:\w+ )?changes))\b[^,.:;`(—]*/i;
const AT_THE_END =
  /commit|push|\bPRs?\b|pull request|submi|finish|done|complet|chang|edit|modif|end of|handing|merg|finaliz|ready/i;
const CJK_OCCASION =
  /(?:コミット|プッシュ|PR ?(?:作成|を出す)?|完了)(?:する)?の?前|(?:変更|修正|作業|実装|編集)(?:した|の)?後|提交(?:代码)?之?前|(?:修改|改动|完成|改)(?:代码)?之?后/;

/** The words that put a rule at the end of every change: "before you commit". */
export function closingOccasionOf(reading: Reading): string | undefined {
  const { rule, above } = reading;
  const comment = rule.commands[0]?.comment ?? '';
  // A command that stands alone is worded by its comment.
  const prose =
    rule.sentences.length === 0 && /commit|push|PR|chang|コミット|提交/i.test(comment) ? comment : reading.prose;
  const commandsToRun =
    /\b(?:run|execute|use|pass(?:es)?|verify|validate|format|check(?:ing)?|lint|test)\b|実行|运行|执行/i.test(prose);
  for (const text of [prose, ...above]) {
    const phrase = OCCASION.exec(text)?.[0].replace(
      / (?:to|so|and (?:fix|ensure|make)|run|always|please|make sure|ensure|you must)\b.*/i,
      '',
    );
    if (phrase === undefined) {
      const cjk = CJK_OCCASION.exec(text)?.[0];
      if (cjk) return cjk;
      continue;
    }
    const isClosing = AT_THE_END.test(phrase) && !/^before (?:you )?(?:mak|edit|chang|modif|start)/i.test(phrase);
    const namesAThing =
      text.slice(text.indexOf(phrase) + phrase.length).startsWith('`') || /ing (?:it|them|this|these)\b/.test(phrase);
    return isClosing && isGeneral(phrase) && !namesAThing && (commandsToRun || text !== prose) ? phrase : undefined;
  }
  if (
    /`\d+` (?:must|should) (?:pass|succeed)|^(?:all |any |every )?(?:code )?(?:changes?|code|PRs?) must pass `|^(?:\[ \] )?(?:ensure|make sure) (?:that )?`\d+`(?:,? (?:and )?`\d+`)* pass/i.test(
      prose,
    )
  )
    return 'PR';
  if (/^(?:ensure|make sure) (?:that )?your (?:changes|code) [^`]*\brun(?:ning)? `\d+`\.?$/i.test(prose))
    return 'always';
  return /^(?:\w+: )?(?:always|you must(?: always)?) run (?:`\d+`(?:,? and `\d+`)?|(?:the )?(?:relevant )?tests)\.?$/i.test(
    prose,
  )
    ? 'always'
    : dutyAbove(reading);
}
