import type { Force, Language } from './types.js';
import { NOUN_VERBS, VERBS } from './verbs.js';

export const english: Language = { fits: () => true, forceOf, forbids };

const MODAL =
  /\b(?:must|shall|should(?:n't)?|ought to|ha(?:ve|s) to|needs? to|make sure|be sure|you (?:cannot|can't|may not|need|are (?:not|expected))|(?:is|are) (?:not |never |strictly )?(?:required|mandatory|forbidden|prohibited|banned|allowed|permitted|preferred|discouraged|encouraged|recommended|expected to|off[- ]limits)|we (?:prefer|follow|avoid|require|never|always|don't|do not)|belongs? (?:in|under|to)|go(?:es)? (?:in|into|under))\b/i;
const SHOUTED = /\b(?:NEVER|ALWAYS|DO NOT|DON'T|MANDATORY|REQUIRED)\b/;
const HINT =
  /\b(?:only|never|always|instead of|rather than|package manager|prefer\w*|requir\w+|needs?|(?:we|project|repo\w*|tests) uses?|follows?|\w+[_-]case|(?:camel|pascal)case)\b|\(not /i;
const OPENER =
  /^(?:(?:and|but|or|so|then|also|please|just|first|next|finally|instead|otherwise|now|only|still|\w{3,}ly(?<!apply|reply|rely)),? )+/i;
const PROHIBITION =
  /^(?:never|do not|don't|dont|avoid|refrain|under no circumstances|no(?! need| longer| one))\b(?!-)/i;
const CONDITION =
  /^(?:when(?:ever)?|if|before|after|for|to|in|on|while|once|unless|from|with(?:in|out)?|where|at|during|as|by|inside|because|since|instead|rather|prior|most)\b/i;
const STATES =
  /^(?:\S+ ){1,3}?(?:is|are|was|were|has|have|can|will|may|lives?|uses|runs|contains?|includes|provides|happens|requires|goes)\b/;
const OBJECT =
  /^(?:the|an?|all|any|every|each|your|it|them|this|that|these|those|only|new|existing|for|with|to|in|on|at|as|by|via|from|up|out|off|both|one|no|what|whether|if|how|before|after|against|using|early|\w+ly|`\d+`)(?![\w-])/i;
const BANNED =
  /\b(?:(?:must|should|shall|may|you can) ?(?:not|never|n't)|you can't|(?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|discouraged|off[- ]limits|(?:not|never) (?:allowed|permitted))|we (?:avoid|never|don't|do not))\b/i;

function forceOf(prose: string): Force {
  if (prose.endsWith('?')) return 'none';
  if (/^(?:see|refer to|for (?:more|full|further|detail)\w*)\b/i.test(prose) && !/\b(?:before|first)\b/.test(prose))
    return 'none';
  const forces = clausesOf(prose).map(({ text, leads }) => moodOf(text, leads));
  if (forces.includes('order') || MODAL.test(prose) || SHOUTED.test(prose)) return 'order';
  return forces.includes('hint') || HINT.test(prose) ? 'hint' : 'none';
}

/** The first instruction in the sentence decides, so "Use `a`, never `b`" is not a prohibition. */
function forbids(prose: string): boolean {
  for (const { text, leads } of clausesOf(prose)) {
    if (/^(?:don't|do not|never) (?:forget|hesitate|be afraid)\b/i.test(text)) return false;
    if (BANNED.test(text) || /\b(?:NEVER|DO NOT|DON'T)\b/.test(text.replace(/^always\b.*/i, ''))) return true;
    if (moodOf(text, leads) === 'order' || MODAL.test(text)) return PROHIBITION.test(text);
  }
  return false;
}

/** `leads` is false for a label or a description, whose first word only looks like an imperative. */
function clausesOf(prose: string): { text: string; leads: boolean }[] {
  const parts = prose.replace(/^\[(?:[ x]|![A-Z]+)\] /, '').split(/: | [-–|→]+ | ?— ?|; /);
  return parts.flatMap((part, position) => {
    const bare = part.replace(/^[^\p{L}`]+/u, '');
    const isLabel = position === 0 && parts.length > 1 && /^\S+(?: \S+){0,2}$/.test(bare) && !PROHIBITION.test(bare);
    // Text after a name or a path describes it, as in "`spy` - Mock functions".
    const describes = position > 0 && /^`\d+`(?: ?[,/] ?`\d+`)*$/.test(parts[position - 1]!);
    const conditional = CONDITION.test(bare);
    return bare
      .split(
        conditional
          ? /, | (?=(?:run|use) `)/
          : /, (?=(?:so|but|then|please|use|prefer|avoid|never|always|do not|don't|and (?:never|do not)) )/,
      )
      .map((text) => ({
        text: text.replace(OPENER, ''),
        leads: !isLabel && !(describes && !/^(?:use|run|keep)\b/i.test(bare)),
      }));
  });
}

function moodOf(clause: string, leads: boolean): Force {
  if (PROHIBITION.test(clause))
    return /^(?:no|never \w+(?:s|ed))\b(?<!ss|embed)/i.test(clause) && (STATES.test(clause) || /^never/i.test(clause))
      ? 'hint'
      : 'order';
  if (/^(?:always|prefer)\b/i.test(clause)) return 'order';
  const [, first = '', rest = ''] = /^([a-z-]+)(?:\/\w+)?,? (.+)/i.exec(clause) ?? [];
  const verb = first.toLowerCase().replace(/^re-/, '');
  if (!VERBS.has(verb) && !NOUN_VERBS.has(verb)) return 'none';
  if (/^(?:of|cases?|that:?$)\b/i.test(rest) || /^note that/i.test(clause)) return 'none';
  if (!leads) return 'hint';
  if (OBJECT.test(rest)) return 'order';
  if (VERBS.has(verb)) return /^(?:\S+ )?(?:is|are)\b/.test(rest) ? 'none' : 'order';
  return STATES.test(clause) && !/\b(?:that|when|if|which)\b/.test(STATES.exec(clause)![0])
    ? 'none'
    : / (?:before|after|when|with|using|in) /.test(rest)
      ? 'order'
      : 'hint';
}
