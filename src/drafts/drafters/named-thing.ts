import { codeIn, spelledOut } from '../../instructions/sentences.js';
import { isCommand, isProgram } from '../../instructions/shell-lines.js';
import { forbids } from '../../instructions/wording/languages.js';
import { isDangerous } from '../prompts.js';
import { standsAlone, withTopic } from '../reading/purpose.js';
import { escaped, isPath } from '../reading/conditions.js';
import type { Draft, Reading } from '../types.js';

interface Lookup {
  /** Each captures the `thing` that is the answer and the `purpose` that it serves. */
  forms: RegExp[];
  question(purpose: string): string;
  /** The part of the thing that any right answer holds. */
  answer(thing: string, isCode: boolean): string | undefined;
}

/** Any answer may hold these by chance. */
const EVERYDAY_WORD =
  /case$|^(?:any|let|for|new|not|and|use|set|get|map|type|this|with|main|test|true|false|none|null|async|await|class|const|error|string)$/i;
const THING = '(?<thing>`\\d+`|[\\w./-]*\\w)';
const forms = (...sources: string[]): RegExp[] =>
  sources.map((source) => new RegExp(`^(?:(?<label>[^:]{1,30})(?::| -| —) )?(?:always |please )?${source}`, 'i'));

function toolName(thing: string, isCode: boolean): string | undefined {
  if (/^(?:go|make|just|task|git|black)$/i.test(thing)) return undefined;
  if (isProgram(thing.toLowerCase())) return thing;
  const name = thing.replace(/\([^()]*\)$|<[^<>]*>$/, '').replace(/^#\[(\w+)\(.*/, '#[$1');
  return isCode &&
    /^[\w@#[.:/!=-]{3,60}$|^import type$|^-\w+ [\w=]+$/.test(name) &&
    !isCommand(name) &&
    !EVERYDAY_WORD.test(name)
    ? name
    : undefined;
}

/** The longest stretch of a name or template that holds no placeholder. */
function fixedPart(thing: string, isCode: boolean): string | undefined {
  const parts = thing
    .split(/<[^<>]*>|\{[^{}]*\}|\([^()]*\)|\*+|YYYY\S*|\.\.\.|["']|\P{ASCII}+/u)
    .map((part) => part.trim());
  const longest = parts.sort((a, b) => b.length - a.length)[0]!;
  return isCode && /\w{2}/.test(longest) && longest.length >= 4 && !EVERYDAY_WORD.test(longest) && !isCommand(thing)
    ? longest
    : undefined;
}

const LOOKUPS: Lookup[] = [
  {
    forms: forms(
      `(?:use|prefer) (?:the |explicit )?${THING}(?: (?:helper|function|macro|class|module|library|package|crate|hook|type|decorator|fixture|flag|method|matcher|utility|component|trait|option)s?)?(?: \\([^()]*\\))?(?: from \`\\d+\`)? (?<purpose>(?:for|to|when) .+)`,
      `(?<purpose>(?:for|to|when) [^,]+), (?:always )?(?:use|prefer) (?:the )?${THING}(?=[.;]?$| (?!or\\b|and\\b|with\\b)\\w| \\()`,
      `(?<purpose>[^\`、]{2,30})には ?${THING} ?を(?:使用|使う|利用)`,
      `(?<purpose>[^\`，]{2,20}?)(?:统一|必须)?使用 ?${THING}(?:[，。]|$)`,
    ),
    question: (purpose) =>
      `What to use ${/^(?:for|to|when) /i.test(purpose) ? purpose.replace(/^./, (letter) => letter.toLowerCase()) : `for ${purpose}`}`,
    answer: toolName,
  },
  {
    forms: forms(
      `(?:in [\\w ]+, )?(?:use|prefer) (?:the )?${THING}(?: [\\w ]{1,50}?)?(?: \\([^()]*\\))? (?:over|instead of|rather than) (?<purpose>.+)`,
      `(?:[^、]{0,40}は ?)?(?<purpose>\`\\d+\`) ?ではなく ?${THING}`,
    ),
    question: (purpose) => `The usual choice here, where other projects may have ${purpose}`,
    answer: toolName,
  },
  {
    forms: forms(
      `(?:follow|use) the (?<purpose>[\\w ]*(?:template|checklist|guide|conventions?)) (?:at|in|from) ${THING}`,
    ),
    question: (purpose) => `The file that holds the ${purpose}`,
    answer: (thing) => (isPath(thing) ? thing.split('/').at(-1) || undefined : undefined),
  },
  {
    forms: forms(
      `(?:put|place|add|keep|define|store|create|write|register|document) (?<purpose>[^\`,;]+?) (?:in|under|into|to|inside) (?:the )?${THING}(?: (?:directory|folder|file))?(?=[.;]?$|[;,] (?!or|\`)| \\()`,
      `(?<purpose>[^\`,;]+?) (?:should |must )?(?:go(?:es)?|lives?|belongs?|be (?:placed|put|added|defined)) (?:in|under|into|to) (?:the )?${THING}(?: (?:directory|folder|file))?(?=[.;]?$|[;,] (?!or|\`)| \\(| and (?!\`))`,
      `(?<purpose>[^\`、]{2,40})は ?${THING} ?(?:以下|配下)?に(?:置|配置|記載|追加)`,
      `(?<purpose>[^\`，]{2,30}?)(?:统一|必须)?放[在到] ?${THING}`,
    ),
    question: (purpose) => `The place for: ${purpose}`,
    answer: (thing, isCode) => {
      const fixed = thing.replace(/^\.\//, '').split(/[<*{]/)[0]!;
      return isCode && isPath(thing) && fixed.length >= 4 && /\/|\.\w/.test(fixed)
        ? fixed.replace(/(?<=\/.+)\/$/, '')
        : undefined;
    },
  },
  {
    forms: forms(
      `(?:read|consult) ${THING} (?<purpose>(?:before|when|for) .+)`,
      `(?<purpose>(?:before|when|for|if) .+?), (?:first )?(?:read|consult) ${THING}(?=[.;]?$| (?!and\\b|or\\b))`,
    ),
    question: (purpose) => `The document to read ${purpose.replace(/^./, (letter) => letter.toLowerCase())}`,
    answer: (thing) =>
      /\.(?:md|rst)$/.test(thing) && !/AGENTS|CLAUDE|SKILL|^README/.test(thing)
        ? thing.replace(/^.*\/(?!README)(?!.*\/)/, '')
        : undefined,
  },
  {
    forms: forms(
      `(?<purpose>[^\`,;]{6,60} (?:(?:must|should) (?:always )?(?:use|start with|begin with|end with|include|have|be named|extend|implement|return)|(?<=^all .*)use|are named)) (?:the |an? )?${THING}(?! ?(?:or\\b|/|,))`,
    ),
    question: (purpose) => `What ${purpose.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())}`,
    answer: fixedPart,
  },
  {
    forms: forms(
      `${THING}(?: \\(not [^()]*\\))? for (?<purpose>\\S+ [^\`]+)$`,
      `(?<purpose>[^\`、]{2,50}?)に?は[^\`、は]{0,20}${THING} ?(?:セクション|ファイル|形式)?(?:の値)?(?:とし|とする|という|の形式|を使|に記載|に追記)`,
    ),
    question: (purpose) => `The convention for ${purpose}`,
    answer: fixedPart,
  },
];

/** "Use `Result` for failures", "Migrations go in `db/migrate`": no general job calls for these, so they are asked. */
export function namedThing(reading: Reading): Draft[] {
  const { prose, sentence } = reading;
  if (forbids(prose)) return [];
  for (const { forms, question, answer } of LOOKUPS) {
    const { thing, purpose, label } = forms.map((form) => form.exec(prose)?.groups).find(Boolean) ?? {};
    if (!thing || !purpose) continue;
    const [code] = codeIn(sentence, thing);
    const name = answer(code ?? thing, code !== undefined);
    const asked = spelledOut(
      sentence,
      purpose
        .split(
          /[;:(—]| - |,? (?:instead|rather than|over|not|never|because|so|unless|where(?:ver)? possible|e\.g\.)\b|,? (?:and|or) (?=`|use)|, (?=`|use|which|the)|\.$/,
        )[0]!
        .trim(),
    );
    if (
      name === undefined ||
      !standsAlone(asked) ||
      isDangerous(asked) ||
      (/^(?:\w+ ){1,2}\w+$/.test(asked) &&
        /\b(?:possible|needed|necessary|appropriate|available|everything|consistency|clarity|readability|details)\b/.test(
          asked,
        ))
    )
      continue;
    const pattern = `(?<!\\w)${escaped(name)}${/\w$/.test(name) ? '(?!\\w)' : ''}`;
    return [
      {
        name: `names ${name}`,
        work: {
          kind: 'question',
          purpose: withTopic(question(asked), reading, spelledOut(sentence, label ?? '').replaceAll('`', '')),
          answer: new RegExp(pattern, 'iu'),
        },
        check: {
          in: 'answer',
          must: isProgram(name.toLowerCase()) ? { regex: `\\b${escaped(name)}\\b`, flags: 'i' } : name,
          examples: { pass: [`That is \`${name}\`.`], fail: ['Any will do.'] },
        },
      },
    ];
  }
  return [];
}
