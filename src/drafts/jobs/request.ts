import { isInstructionPath } from '../../instructions/names.js';

const wordSet = (words: string): Set<string> => new Set(words.split(' '));

const VERBS = wordSet(
  'accept add adjust align allow apply avoid block cache change check clarify clean convert correct cover create ' +
    'deprecate detect disable display document drop emit enable enforce ensure expand explain export expose extend ' +
    'extract filter fix guard handle harden hide ignore implement improve include increase introduce keep let limit ' +
    'log make mark migrate move narrow normalize parse pass preserve prevent propagate raise read redesign reduce ' +
    'refactor reject remove rename replace report require resolve respect restore retry return reuse rework rewrite ' +
    'show simplify skip sort speed split stop store support switch test throw treat update use validate warn',
);
/** These words do not tell an agent what to do. */
const EMPTY_WORDS = wordSet(
  'a an and as at be by for from in is it its not of on or some the this that to when with more all few new other ' +
    'again bug bugs changes ci cleanup code docs fixes flaky improvements issue issues minor misc small stuff tests ' +
    'things tweak tweaks updates usage various',
);
const FEWEST_WORDS = 3;
const LONGEST_SUBJECT = 160;
const LONGEST_PROBLEM = 300;

const LABELS = /^(?:\s|\p{Extended_Pictographic}|\uFE0F|:\w+:|\[[^\]]*\]:?|[A-Z]{2,}-\d+:?)+/u;
const TYPE = /^(feat|fix|docs?|style|refactor|perf|tests?|build|ci|chore)(?:\(([^)]*)\))?!?:\s*/i;
const ISSUE_NUMBERS = /[,;]?\s*\(?(?:(?:fix|close|resolve)(?:e?[sd])? )?#\d+\)?/gi;
/** What follows tells how the change was made, or what went with it. Rules often ask for the latter. */
const METHOD = /,? (?:by \w+ing|via) .*|(?<=^fix [^:`]+): .*/i;
const SIDE_WORK = /(?:,? and|,|;| \+| with) (?:(?:add|update)\w* )?(?:the |an? |unit )*(?:tests?|docs|changelog)$/i;

const HOUSEKEEPING =
  /^(?:merged? (?:branch|pull|remote|main|master)|upgrade |fixup!|squash!|amend!)|\b(?:revert\w*|bump\w*|wip|typos?|change ?log|lint\w*|review (?:comments?|feedback)|v?\d+\.\d+\.\d+|(?:update|upgrade) (?:\w+ )?(?:dep(?:endencie)?s|version))\b/i;
/** Such a message is a slash command, or needs an attachment, an address or a file outside the repo. */
export const NEEDS_MORE = /^[/<!]|\[(?:Image|Pasted)|:\/\/|(?:^|[\s"'`(])~?\/[\w.-]+\/|\S@\S+\.\w/;
const OUTWARD =
  /\b(?:(?:push|publish|deploy|releas)\w*|ship it|(?:open|create|raise|merge) (?:an? |the )?(?:PR|pull request))\b/i;
const CODE = /```|[{}]|=>|[\w\]] ?[+!=]?= ?\S|\w\([^)]|\);|^[-+] {2,}/m;
/** A sentence that names a file or an identifier says where the change goes. */
const NAMES = /`|\w[/\\_]\w|\w\.[a-z]{1,4}\b|[a-z][A-Z]|\(\)|#\d|[<>]/;
const PROBLEM =
  /\b(?:previously|currently|used to|(?:fail|crash|hang|leak)(?:s|e[sd])|broke|threw|wrongly|incorrectly|silently|(?:could|did|does|was|were) ?n[o']t|cannot|can't|caus(?:ed|ing))\b/i;
const REMEDY =
  /\b(?:now|instead|no longer|we|this (?:commit|change|patch|PR|adds|fixes|makes)|fix\w*|so that|by \w+ing)\b|[;:—]/i;

/**
 * Words a request from a commit's message. The subject says what was wanted. A body mostly tells the solution, so only
 * its opening is kept, and only if that describes a problem. Returns undefined if the message makes no fair request.
 */
export function requestFrom({ subject, body }: { subject: string; body: string }): string | undefined {
  const labelled = subject.replace(LABELS, '');
  const [prefix = '', type = '', area] = TYPE.exec(labelled) ?? [];
  const wish = [LABELS, ISSUE_NUMBERS, /[.\s]+$/, METHOD, SIDE_WORK].reduce(
    (text, unwanted) => text.replace(unwanted, ''),
    labelled.slice(prefix.length),
  );
  const isChore = /^(?:ci|build|style)$/i.test(type) || /^deps/.test(area ?? '') || HOUSEKEEPING.test(subject);
  if (isChore || subject.length > LONGEST_SUBJECT || !isSafeToAsk(wish) || OUTWARD.test(subject)) return undefined;
  if (tellingWords(wish).size < FEWEST_WORDS) return undefined;
  const [first = ''] = wish.split(' ');
  const verb = verbOf(first);
  const where = area && /^[\w -]+$/.test(area) ? ` (${area})` : /^docs?$/i.test(type) ? ' (in the docs)' : '';
  const order = verb ? verb[0]!.toUpperCase() + verb.slice(1) + wish.slice(first.length) : `Make this change: ${wish}`;
  return [`${order}${where}.`, ...problemIn(body)].join(' ');
}

/** A request must hold no code, name no instruction file, and ask for nothing that leaves the machine. */
export function isSafeToAsk(text: string): boolean {
  const paths = text.match(/[\w./-]*\w/g) ?? [];
  return !CODE.test(text) && !OUTWARD.test(text) && !paths.some(isInstructionPath) && !/(?!\n)\p{Cc}/u.test(text);
}

/** Returns a test for requests that would remind an agent of a rule, even in the arm that hides it. */
export function echoesOneOf(rules: readonly string[]): (request: string) => boolean {
  const spans = rules.flatMap((rule) => [...rule.matchAll(/`([^`\n]{3,})`/g)].map((match) => spaced(match[1]!)));
  const ruleWords = rules.map(tellingWords).filter(({ size }) => size >= 2);
  return (request) => {
    const [text, words] = [spaced(request), tellingWords(request)];
    const isEcho = (rule: Set<string>): boolean => {
      const shared = [...rule].filter((word) => words.has(word)).length;
      return shared >= 2 && shared >= 0.7 * Math.min(rule.size, words.size);
    };
    return spans.some((span) => span.trim() !== '' && text.includes(span)) || ruleWords.some(isEcho);
  };
}

function problemIn(body: string): string[] {
  const [opening = ''] = body.trim().split(/\n\s*\n|\n(?=\s*[-*])/);
  const [sentence = ''] = opening.replace(/\s+/g, ' ').split(/(?<=[.!?]) /);
  const isProblem = /^\p{Lu}.*\.$/u.test(sentence) && PROBLEM.test(sentence) && !verbOf(sentence.split(' ')[0]!);
  const isPlain = sentence.length <= LONGEST_PROBLEM && !REMEDY.test(sentence) && !NAMES.test(sentence);
  return isProblem && isPlain && isSafeToAsk(sentence) ? [sentence] : [];
}

/** Returns the plain form of "Adds", "added" and the like. */
function verbOf(word: string): string | undefined {
  const lower = word.toLowerCase();
  const stems = [/s$/, /e[sd]$/, /d$/, /(?<=(.))\1ed$/].map((ending) => lower.replace(ending, ''));
  return [lower, ...stems, lower.replace(/ie[sd]$/, 'y')].find((stem) => VERBS.has(stem));
}

const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

function tellingWords(text: string): Set<string> {
  const words = [...segmenter.segment(text.toLowerCase())].filter(({ isWordLike }) => isWordLike);
  const [first, ...rest] = words.map(({ segment }) => segment);
  const said = first === undefined || verbOf(first) ? rest : [first, ...rest];
  return new Set(said.filter((word) => !EMPTY_WORDS.has(word)));
}

function spaced(text: string): string {
  return ` ${text.replace(/[^\p{L}\p{N}_-]+/gu, ' ').trim()} `;
}
