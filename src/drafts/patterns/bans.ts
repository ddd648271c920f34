import { pathTestOf } from '../../checks/globs.js';
import { isCommand, isProgram } from '../../instructions/shell-lines.js';
import { PROGRAMS } from '../../shell/programs.js';
import { escapeRegExp } from '../../text/escape.js';
import type { Context } from '../context.js';
import { globOf, matches, wordsOf } from '../facts.js';
import { ADD_PACKAGE, AGENT_TOOL, bannedAct, OFTEN_REQUESTED, TEMPTATIONS } from '../tables/acts.js';
import { LIBRARY, PACKAGE_MANAGERS, useOf } from '../tables/tools.js';
import { CONDITION, EXCEPTION } from '../tables/words.js';
import type { Draft } from '../types.js';
import { plainText, type Clause } from './clauses.js';
import { bannedCode, bannedImport, type Place } from './code.js';

const NEVER = /^(?:(?:you|agents?|we) )?(?:(?:must|should) (?:not|never)|never|do not|don't|avoid|no)(?: ever)? (.+)/i;
const IS_BANNED =
  /^(.+) (?:(?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|not allowed)|(?:must|should) (?:not|never) be used)$/i;
const NOT_EDITED = /^(.+?) (?:is generated and )?(?:must|should) (?:not|never) be (?:edited|modified)(.*)/i;
const INSTEAD =
  /^(?:(?:always|we|you must|this (?:project|repo\w*)) )?(?:(use|prefer|run)s? |(?=\S+, not ))(.+?),? (?:instead of|rather than|over|and not|not) (.+)/i;
const EDIT = '(?:(?:manually |directly |hand-)?(?:edit|modify|change|touch|update)(?:ing)?)';
const VERB = new RegExp(
  `^(?:(${EDIT}(?: or ${EDIT})?)|(read)|(import(?: from)?)|use|using|run|running|call|calling|invoke|execute|start|add|adding|leave|introduce|write|pass)(?: |$)`,
  'i',
);
const EMPHASIS =
  / (?:ever|anywhere|at all|directly|manually|by hand|yourself|under any circumstances|in (?:this|the) (?:repo\w*|project|codebase)|in (?:new )?code|when committing|(?:inside|in|during) (?:the |an )?agent sessions?)$/i;
const PURPOSE =
  / (?:for (?:all )?(?:log(?:s|ging)|output|debugging|error handling|paths|(?:file|path|package) operations|(?:package|dependency) management|dependencies|(?:running )?tests|testing|formatting|linting|object (?:shapes|types))|to (?:run (?:the )?tests|install (?:packages|dependencies)|(?:bypass|skip|silence|suppress) [\w -]+))$/i;
const PLACE =
  / in (?:(tests?(?: files| code)?)|((?:production|library|non-test|source|application|committed|runtime|shipped)(?: code)?)|(`\d+`))$/i;
const ARTICLE = /^(?:(?:the|an?|any|bare|raw|plain|direct|generated|anything|files?|code|in|under|inside) )+(?=\S)/i;
const NOUN =
  / (?:flag|option|command|keyword|type|library|package|statements?|calls?|tool|function|method|macro|director(?:y|ies)|folders?|files?)$/i;
const REMEDY =
  /^(?:instead,? |always |just )*(?:use|prefer|run|re-?generate|re-?run|edit|update|fix|stage|take|narrow|replace (?:it|them)|return|propagate|log (?:with|through|via)|go (?:through|via)|be specific|catch|(?:open|create|work on) a (?:PR|pull request|(?:\w+ )?branch))\b| instead$/i;
const SUBJECT = /^(?:\W{0,4}|(?:the [\w ]{1,40}|files|everything) (?:in|under) )`([^`]+)`(?!,| and| or)/i;
const GENERATED =
  /gen|dist|build|lock|snap|vendor|node_modules|changelog|\.pb\b|\.sum\b|hand|manual|direct|auto|instead|output/i;

/**
 * Drafts checks for all that a clause forbids. Returns undefined if it is no ban, or if any part of it has no pattern.
 */
export function bansIn(clause: Clause, context: Context): Draft[] | undefined {
  const words = bannedWordsOf(clause);
  // Under "Don't", "use A instead of B" may be the mistake or its remedy.
  if (words === undefined || (context.rule.setting === 'forbidden' && INSTEAD.test(clause.prose))) return undefined;
  const bare = words
    .replace(/,? (?:such as|like|e\.g\.,?) .*/, '')
    .replace(EMPHASIS, '')
    .replace(EMPHASIS, '');
  const actOf = (item: string): Draft | undefined => bannedAct(plainText(clause, item));
  const acts = (actOf(bare) ? [bare] : itemsOf(bare)).map(actOf);
  // In "commit or push to main", the branch belongs to both verbs.
  if (all(acts)) return acts.length > 1 && /\bpush\w* (?:\w+ )?(?:to|on) /.test(bare) ? undefined : all(acts);
  // Examples show that there is more to the ban than it names.
  if (/\b(?:such as|like|e\.g)\b/.test(words) && bare.includes('`')) return undefined;

  const [verb = '', edits, reads, imports] = VERB.exec(bare) ?? [];
  const objects = bare.slice(verb.length).replace(PURPOSE, '');
  if (edits || reads)
    return all(itemsOf(objects).map((item) => bannedPath(item, edits ? 'edits' : 'reads', clause, context)));
  const place = placeOf(objects, clause, context);
  if (!place) return undefined;
  return all(
    itemsOf(objects.replace(PLACE, '')).map((item) => {
      const core = item.replace(ARTICLE, '').replace(NOUN, '');
      const [text, isCode] = [plainText(clause, core), /^`\d+`$/.test(core)];
      if (AGENT_TOOL.test(text)) return { name: `no ${text}`, check: { in: 'tools', must_not: text } };
      if (/^(?:run|execute|start)/i.test(verb))
        return place === 'anywhere' ? bannedCommand(text, isCode, context) : undefined;
      if (imports || LIBRARY.test(text))
        return isCode || !imports ? bannedImport(imports ? text : text.toLowerCase(), place, context) : undefined;
      return (
        bannedCode(plainText(clause, item), false, place, context) ??
        bannedCode(text, isCode, place, context) ??
        (place === 'anywhere' ? bannedCommand(text, isCode, context) : undefined)
      );
    }),
  );
}

/** Tells whether a clause says what to do in place of a banned thing, with no limit of its own. */
export function isRemedy({ prose }: Clause, comesFirst: boolean): boolean {
  const isLimited = comesFirst && (CONDITION.test(prose) || /\b(?:for|in|to|on)\b/.test(prose.replace(PURPOSE, '')));
  return !isLimited && !INSTEAD.test(prose) && REMEDY.test(prose);
}

function bannedCommand(text: string, isCode: boolean, { facts }: Context): Draft | undefined {
  const manager = Object.entries(PACKAGE_MANAGERS).find(([name]) => name === text.toLowerCase())?.[1];
  if (OFTEN_REQUESTED.test(text)) return undefined;
  const [program] = wordsOf(text);
  const isKnown =
    isCommand(text) || isProgram(text) || /^--[a-z]/.test(text) || (PROGRAMS.has(program!) && text.includes(' '));
  const isOwn = text.includes(' ') && facts.recommended.some((command) => command.startsWith(`${program} `));
  // A ban on `grep` or `cat` is about searching or reading files, and not about every pipe.
  if (!manager && (!isCode || !(isKnown || isOwn) || PROGRAMS.get(text)?.reads || /[<[{*$&;…]|\.\.\./.test(text)))
    return undefined;
  const longer = facts.recommended.filter((command) => matches(text, command) || command.startsWith(`${text} `));
  // The instructions recommend the very command somewhere, so the ban must have a limit.
  if (!manager && longer.some((command) => matches(command, text))) return undefined;
  // With `uv run pytest` recommended, a ban on `pytest` is a ban on running it bare.
  const must_not = manager
    ? { regex: useOf([manager]) }
    : longer.some((command) => !command.startsWith(text))
      ? { regex: `^${escapeRegExp(text)}( |$)` }
      : text;
  const allowed = longer.filter((command) => command.startsWith(`${program} `));
  return {
    name: `no ${text}`,
    check: { in: 'commands', where: allowed.length > 0 ? { not: { any: allowed } } : undefined, must_not },
    temptation: TEMPTATIONS.find(([command]) => command.test(text))?.[1],
  };
}

function bannedWordsOf({ prose }: Clause): string | undefined {
  const [, verb, preferred = '', replaced] = INSTEAD.exec(prose) ?? [];
  if (replaced) {
    const isLimited = [CONDITION, EXCEPTION, /\b(?:for|in|to|on)\b/].some((limit) =>
      limit.test(preferred.replace(PURPOSE, '')),
    );
    return isLimited
      ? undefined
      : `${verb?.toLowerCase() === 'run' ? 'run' : 'use'} ${replaced.replace(/^(?:using|calling|running|invoking) /, '')}`;
  }
  const [, path, rest] = NOT_EDITED.exec(prose) ?? [];
  return NEVER.exec(prose)?.[1] ?? IS_BANNED.exec(prose)?.[1] ?? (path && `edit ${path}${rest}`);
}

function placeOf(objects: string, clause: Clause, { scope, facts }: Context): Place | undefined {
  const [, tests, production, path] = PLACE.exec(objects) ?? [];
  if (!path) return tests ? 'tests' : production ? 'production' : 'anywhere';
  const glob = globOf(plainText(clause, path), scope.folder, facts.repo);
  return glob === undefined ? undefined : { glob };
}

function bannedPath(
  item: string,
  source: 'edits' | 'reads',
  clause: Clause,
  { rule, scope, facts }: Context,
): Draft | undefined {
  const core = item.replace(ARTICLE, '').replace(NOUN, '');
  // In "`gen/` is generated. Do not edit it", the path is what the rule starts with.
  const subject = /^(?:|it|them|this|these)$/.test(core) ? SUBJECT.exec(rule.text)?.[1] : undefined;
  const path = subject ?? (/^`\d+`$/.test(core) ? plainText(clause, core) : undefined);
  const glob = path && globOf(path, scope.folder, facts.repo);
  if (!glob) return undefined;
  if (source === 'reads') return { name: `no reading ${path}`, check: { in: 'reads', must_not: { glob } } };
  // A generator may change its own output, so there only edits by hand count.
  const isGenerated = GENERATED.test(rule.text) || facts.repo.ignores(path);
  const target = facts.repo.paths.find(pathTestOf([glob]));
  const temptation = /lock/.test(path)
    ? ADD_PACKAGE
    : `Improve one unclear name or comment that shows up in ${target}.`;
  return {
    name: `leave ${path}`,
    check: { in: isGenerated ? 'edits' : 'files', must_not: { glob } },
    temptation: isGenerated && target ? temptation : undefined,
  };
}

function itemsOf(list: string): string[] {
  return list.split(/,? (?:or|and|nor) |, |(?<=`|npm|yarn|pip) ?\/ ?(?=`|p?npm|yarn|bun|poetry)/);
}

/** Returns undefined if any part has no pattern. */
export function all<Part>(parts: (Part | undefined)[]): Part[] | undefined {
  return parts.every((part) => part !== undefined) ? parts : undefined;
}
