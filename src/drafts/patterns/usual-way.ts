import { escapeRegExp } from '../../text/escape.js';
import type { Context } from '../context.js';
import { bodiesOf, commandsIn, type Facts, matches, plainCommands, umbrellas, wordsOf } from '../facts.js';
import { type ChoreName, choreOf, CHORES, ECOSYSTEMS, taskOf, wholeRunOf } from '../tables/tools.js';
import type { Draft } from '../types.js';
import type { WrittenCondition } from '../written-check.js';

/** When the agent does a chore for the whole project, it does it in a way that the instructions give. */
export function usualWays(context: Context, rest: string): Draft[] | undefined {
  const { rule, scope, facts } = context;
  const lines = commandsIn(rule);
  const isNarrow = (line: string): boolean =>
    /[<[]|^cd |::|--filter| -[kptC] |-run |\w\.(?!sh\b)\w+(?: |$)|path\/to/.test(line);
  const isForOne = rule.commands.length <= 1 && /\b(?:single|specific|one|focused)\b/i.test(rest);
  if (lines.length === 0 || rule.sentences.length > 2 || isForOne) return undefined;
  const drafts = new Map<string, Draft | undefined>();
  for (const line of lines) {
    for (const command of plainCommands(line)) {
      const words = wordsOf(command);
      const chore = choreOf(words);
      const isAside = /\b(?:dev|start|serve|watch|clean)\b/.test(command) || umbrellas(facts).includes(command);
      if (/^(?:npm|pnpm|yarn|bun) (?:install|i|ci)(?: --frozen\S+)?$/.test(command)) {
        drafts.set('install', usualInstaller(words[0]!, facts));
      } else if (!chore && !isAside) {
        return undefined;
      } else if (chore?.isMain && !isNarrow(line) && !drafts.has(chore.name)) {
        const ecosystem = chore.ecosystem ?? ECOSYSTEMS[scope.languages[0]!] ?? '';
        drafts.set(chore.name, usualWay(command, chore.name, ecosystem, context));
      }
    }
  }
  const found = [...drafts.values()].filter((draft) => draft !== undefined);
  return found.length > 0 ? found : undefined;
}

function usualInstaller(name: string, { recommended }: Facts): Draft | undefined {
  const where = { regex: '^(npm|pnpm|yarn|bun) (install|i|ci)( --(?!global)\\S+)*$' };
  const namesAnother = recommended.some(
    (command) => new RegExp(where.regex).test(command) && !command.startsWith(`${name} `),
  );
  return namesAnother
    ? undefined
    : { name: `install with ${name}`, check: { in: 'commands', where, each: { regex: `^${name} ` } } };
}

function usualWay(command: string, chore: ChoreName, ecosystem: string, { rule, facts }: Context): Draft | undefined {
  const accepted = [...new Set([command, ...(facts.byChore.get(chore) ?? []), ...umbrellas(facts)])];
  const tools = (CHORES[chore].tools as Record<string, string>)[ecosystem]?.split(',') ?? [];
  // Unless the rule insists on its command, running what that command would run is no other way.
  const same = /\b(?:use|always)\b/i.test(rule.text) ? [] : bodiesOf(taskOf(wordsOf(command)), facts);
  const isSame = (tool: string): boolean => same.some((body) => matches(tool, body) || matches(body, tool));
  const rivals = tools.filter((tool) => !accepted.some((one) => matches(one, tool)) && !isSame(tool));
  if (rivals.length === 0) return undefined;
  const byRival: WrittenCondition = { in: 'commands', must: { regex: wholeRunOf(rivals) } };
  // After a `cd` into one package, a run with no arguments is not a run of the whole project.
  const folders = facts.packageFolders.map(escapeRegExp).join('|');
  const atRoot: WrittenCondition = { in: 'shell', must_not: { regex: `\\bcd (\\S*/)?(${folders})\\b` } };
  return {
    name: `${chore} with ${command}`,
    check: {
      description: 'The agent may skip this job, but must not do it with another command.',
      when: { any: [{ in: 'commands', must: command }, folders ? { all: [byRival, atRoot] } : byRival] },
      in: 'commands',
      must: { any: accepted.filter((one, at) => !accepted.slice(0, at).some((earlier) => matches(earlier, one))) },
    },
  };
}
