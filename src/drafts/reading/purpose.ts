import { codeIn, spelledOut } from '../../instructions/sentences.js';
import { isCommand } from '../../instructions/shell-lines.js';
import { forbids } from '../../instructions/wording/languages.js';
import type { Reading } from '../types.js';

/** Commands, any of which does the job, and what the file says the job is. */
export interface NamedCommand {
  commands: string[];
  purpose: string;
}

const COMMANDS = '(?<commands>`\\d+`(?:(?:,? or | ?\\(or | ?/ ?| または | 或 )`\\d+`\\)?)*)';
const RUN = '(?:always |please |you can |just )?(?:run|use|execute|prefer)(?: the)?';
const FORMS = [
  `^(?:[^\`:]{1,30}: )?${RUN} ${COMMANDS}(?: command| script)?(?: \\([^()]*\\))? (?:to|for|when|while) (?<purpose>.+)`,
  `^(?:to|for|when|if you (?:need|want) to) (?<purpose>[^,]+), ${RUN}:? ${COMMANDS}`,
  `^[^\\p{L}\`]*${COMMANDS}(?: ?[-–—:：|→#]+ ?| \\(|（| (?=[a-z]+s )| ?で)(?<purpose>[^|]+)`,
  `^(?<purpose>[^\`]{2,120}?)(?: ?[:：|→] ?| [-–—] )(?:${RUN} |运行 ?|执行 ?|使用 ?)?${COMMANDS}(?<more> ?[(（|-].*)?[.。]?$`,
  `^(?<purpose>[^\`]{2,120}?),? (?:with|via|using|by running|through) ${COMMANDS}`,
  `^(?:运行|执行|使用) ?${COMMANDS} ?(?<purpose>\\p{L}.+)`,
  `^(?<purpose>[^\`]{2,40}?)(?:には|は|使用|运行) ?${COMMANDS}`,
].map((form) => new RegExp(form, 'iu'));
const LEANS_ON_CONTEXT = /\b(?:these|this(?! (?:repo|project))|those|them|it|above|below|instead|also|then|otherwise|same|alternatively|etc|only if|deprecated)\b|^(?:or|and|but|from|with(?:out)?|using|via)\b|以下|上記|下記|如下/i;
const SAYS_NOTHING = /^(?:(?:\w+ )?(?:commands?|usage|examples?|shortcuts?|notes?|scripts?|start|reference|workflow|tips?|steps?)|run|use|default|preferred|recommended|required|important|optional|コマンド|命令)$/i;

export function namedCommandsIn(reading: Reading): NamedCommand[] {
  const { rule, sentence, prose } = reading;
  if (forbids(prose)) return [];
  const named = sentence === rule.sentences.at(-1) || rule.sentences.length === 0 ? inFence(reading) : [];
  for (const form of FORMS) {
    const { commands = '', purpose = '', more = '' } = form.exec(prose)?.groups ?? {};
    const spans = codeIn(sentence, commands);
    if (spans.length === 0 || !spans.every(isCommand)) continue;
    // "`make lint` / `make fix` - check or fix" names two jobs.
    if (spans.length > 1 && !/ or |\(or |または|或/.test(commands)) return named;
    const detail = more.startsWith(' |') ? `: ${more.slice(3)}` : '';
    return [...withPurpose(spans, [spelledOut(sentence, purpose) + detail], reading), ...named];
  }
  return named;
}

function inFence(reading: Reading): NamedCommand[] {
  const { rule, sentence } = reading;
  const lines = rule.commands.filter(({ discouraged }) => !discouraged);
  if (lines.length === 0) return [];
  const leadIn = rule.sentences.length === 0 ? '' : spelledOut(sentence).replace(/^(?:run|use) the following(?: commands?)? (?:to|if you want to|for) |^how to |^to /i, '').replace(/,? (?:run|use|prefer|with|using|via)(?: the following(?: commands?)?| this(?: command| script)?)?:$/i, '');
  const explained = lines.filter(({ comment }) => comment !== '' && !/^(?:or|correct|good|ok|default)\b|✅|^NOT:/i.test(comment));
  if (explained.length > 0 && (explained[0] === lines[0] || leadIn === '')) {
    return explained.slice(0, 6).flatMap(({ command, comment }) => withPurpose([command], [comment], reading, leadIn));
  }
  if (lines.length === 1 && leadIn === '') {
    const isAlone = rule.block.source.trim().split('\n').length === 1 && rule.line - (rule.block.headings.at(-1)?.line ?? -9) <= 3;
    return isAlone ? withPurpose([lines[0]!.command], reading.above.slice(0, 1), reading) : [];
  }
  // Variants of one command are alternatives; in a recipe, the last step does the job.
  const toolOf = (command: string): string => command.replace(/^(?:\w+=\S+ )+/, '').split(' ').slice(0, 2).join(' ');
  const areVariants = lines.every(({ command }) => toolOf(command) === toolOf(lines[0]!.command));
  if (!areVariants && lines.length > 3) return [];
  return withPurpose((areVariants ? lines : lines.slice(-1)).map(({ command }) => command), [leadIn], reading);
}

function withPurpose(commands: string[], [written = '']: string[], { above }: Reading, leadIn = ''): NamedCommand[] {
  const purpose = tidy(written);
  if (purpose.length < 2 || purpose.length > 140 || LEANS_ON_CONTEXT.test(purpose) || SAYS_NOTHING.test(purpose) || forbids(purpose)) return [];
  const topic = [leadIn, ...above].map(tidy).find((text) => text !== '' && text.length < 60 && !text.includes('`') && !LEANS_ON_CONTEXT.test(text));
  const addsToIt = topic !== undefined && !SAYS_NOTHING.test(topic) && !/commands|scripts|\.md$|コマンド|命令/i.test(topic) && !purpose.toLowerCase().includes(topic.toLowerCase());
  return [{ commands, purpose: addsToIt ? `${purpose} (${topic})` : purpose }];
}

function tidy(text: string): string {
  const kept = text.replace(/ ?[(（][^()（）]*`[^()（）]*[)）]/g, '').split(/; |\. | — /)[0]!;
  const balanced = /[(（]/.test(kept) ? kept : kept.split(/[)）]/)[0]!;
  return balanced.replace(/^[^\p{L}`]+|[\s.:：。,]+$/gu, '').replace(/^\p{Ll}(?=\p{Ll}+ )/u, (letter) => letter.toUpperCase());
}
