import type { Inventory } from '../../instructions/inventory.js';
import { isProgram } from '../../instructions/shell-lines.js';
import { escapeRegExp } from '../../text/escape.js';

/** A command of an instruction file, with the parts that stand for the reader's own values left open. */
export interface CommandPattern {
  /** The words before the first open part, in each spelling that runs the same thing. */
  spellings: string[];
  /** Matches the command in prose, and not a longer task's name. */
  regex: string;
  /** A command line that it matches. */
  sample: string;
  isOpen: boolean;
  /** Its words from the program on, with undefined for each open one. */
  given: (string | undefined)[];
}

const PLACEHOLDER =
  /<[^<>]*>|\{[^{}]*\}|\[[^[\]]*\]|\$\w+|(?<![/.])\.\.\.|…|\S*(?:path\/to|\b(?:\w*path|module)[/.]|\b1234?\b|\bmy_|\b(?:some|your|my)[-_A-Z]?(?:package|test|file|module|crate)|(?<![a-z])(?:foo|xxx)(?![a-z])|=N$|\b(?:module|package|crate|project|file|test|branch|rule)[-_]name\b|\w_of_\w|\bnew-\w[\w-]*\.\w|\bexamples?\/\w)\S*|\w:\*|^[A-Z]+(?:_[A-Z]+)+$|^[A-Z]$|^[a-z]+Name$|^Test(?:Function|Class|Method)?Name$|^\/\/target$|^\/tmp\/|^\.\/(?:package|pkg|module|dir)$/;
const SAMPLE_VALUE =
  /^["']|[/:]\w.*\.\w+|\.\w{1,4}(?::|$)|::|^[Tt]est[_A-Z]|[-_]?[nN]ame\b|\d{2,}|^[A-Z_]{3,}$|\w\/\w|^\.\/\w/;
const SELECTOR = /^-(?:p|k|t|i|m|g|F|run|-(?:filter|package|test|tests|grep|only))$/;

/**
 * A path that `repo` lacks is taken for a sample, and with `isExample` so is any file or test name. Undefined where too
 * little is left to match.
 */
export function commandPattern(command: string, repo?: Inventory, isExample = false): CommandPattern | undefined {
  // Such a line is a small program, which a right answer may write in another way, or a list of several commands.
  if (/\$\(|\w,\w+,| \/ \w|\b(?:patch|major)\/minor\b/.test(command)) return undefined;
  const words: string[] =
    command.split(/ \| | [12]?>[ &]/)[0]!.match(/(?:"[^"]*"|'[^']*'|<[^<>]*>|\[[^[\]]*\]|\S)+/g) ?? [];
  // How much a tool prints is no part of the rule.
  while (
    words.length > 1 &&
    /^(?:(?:\w+=)?-[qvs]{1,3}|--(?:quiet|verbose))$/.test(words.at(-1)!) &&
    /test/.test(command)
  )
    words.pop();
  const program = words.findIndex((word) => !/^[A-Z_][A-Z\d_]*=/.test(word));
  const isOpenWord = (word: string, at: number): boolean => {
    if (PLACEHOLDER.test(word.replace(/^['"]?\.\[[\w,]+\]['"]?$/, ''))) return true;
    if (/^(?:just|make)$/.test(words[program]!) && at > program + 1 && /^(?:package|file|path|target)$/.test(word))
      return true;
    if (/^(?:[\w-]+=)?["'](?:.* |[A-Z][a-z])|^[a-z]+-\d+$/.test(word)) return true;
    const isScript =
      at === program ||
      /^(?:python3?|node|bash|sh)$/.test(words[at - 1]!) ||
      /\.(?:sh|ps1)$|^(?:\.\/)?(?:scripts|tools|bin)\//.test(word);
    const isMadeUp =
      repo?.paths.some((path) => path.includes('/')) &&
      /^[\w.-]+\/[\w./-]*$/.test(word) &&
      !word.includes('..') &&
      !repo.has(word) &&
      !repo.ignores(word);
    if (isMadeUp && !isScript) return true;
    if (isExample && /gradle/.test(words[program]!) && /\w:(?:test|connected)\w*$/.test(word)) return true;
    // `mix deps.get` and `python -m pytest` name what is run.
    if ((words[at - 1] === 'mix' && at === program + 1) || (words[at - 1] === '-m' && isProgram(word))) return false;
    return (
      isExample &&
      !isScript &&
      (SAMPLE_VALUE.test(word.replace(/^[\w-]+=/, '')) ||
        (at > program + 2 && SELECTOR.test(words[at - 1]!)) ||
        /^-(?:p|-package|-filter)$/.test(words[at - 1] ?? ''))
    );
  };
  const open = words.map(isOpenWord);
  if (program < 0 || open[program]) return undefined;
  const firstOpen = open.includes(true) ? open.indexOf(true) : words.length;
  const fixed = words.slice(0, firstOpen).join(' ');
  const isOptional = (word: string): boolean => /^(?:\[.*\]|\.{3,})$/.test(word);
  const tail = words.slice(firstOpen).flatMap((word, offset) => {
    if (isOptional(word)) return [];
    if (!open[firstOpen + offset]) return [` (?:.* )?${escapeRegExp(word)}`];
    const key = /^(?:--?[\w-]+|[A-Z_]+)=/.exec(word)?.[0];
    const ending = /(?:[>}]|name|\w(?=:(?:test|connected)\w*$))(:[\w-]+)$/.exec(word)?.[1] ?? '';
    if (key) return [` (?:.* )?${key}\\S+`];
    // The folders before a placeholder are given, and so is the `::` that picks one test of a file.
    const folders = /^(?:\.\/)?((?:[\w-]+\/){2,})(?:<|\w+_name\b)/.exec(word)?.[1];
    const start = folders && !folders.includes('path') ? `\\S*${folders}` : '(?!-|\\./\\.\\.\\.)';
    return [` ${start}[^\\s\`]+${/\.py>?::/.test(word) ? '::\\S+' : ending}`];
  });
  const spellings = spellingsOf(fixed);
  if (
    firstOpen <= program ||
    (/^(?:npm|pnpm|yarn|bun|npx|make|just|cargo|go|git|uv|python3?)(?: run| exec)?$/.test(fixed) &&
      command !== 'cargo run' &&
      words.length > 1 &&
      tail.length < 2)
  )
    return undefined;
  const head = spellings.length === 1 ? escapeRegExp(fixed) : `(?:${spellings.map(escapeRegExp).join('|')})`;
  const sample = words
    .filter((word) => !isOptional(word) || !open[words.indexOf(word)])
    .map((word) => word.replace(/<[^<>]*>|\{[^{}]*\}/g, 'sample'))
    .join(' ');
  const given = words.map((word, at) => (open[at] ? undefined : word)).slice(program);
  return {
    spellings,
    regex: `(?<![\\w-])${head}${tail.join('')}(?![\\w-]|:\\w)`,
    sample,
    isOpen: tail.length > 0,
    given,
  };
}

/** The steps of `cd web && npm ci && npm test`, without the change of folder. */
export function stepsOf(command: string): string[] {
  return command
    .replace(/^\$ /, '')
    .split(/ ?&& ?|; /)
    .filter((step) => !/^(?:\w+=\S+ )*(?:cd|source|export|\.) /.test(step));
}

export function withoutVariables(command: string): string {
  return command.replace(/^(?:[A-Z_][A-Z\d_]*=(?:"[^"]*"|\S*) )+/, '');
}

function spellingsOf(fixed: string): string[] {
  const script =
    /^(.*?\b(?:pnpm|yarn)) (?:run )?(?!(?:install|i|add|remove|exec|dlx|update|run|workspace|create|patch)\b(?!:))([a-z].*)/.exec(
      fixed,
    ) ??
    /^(.*?\bnpm) (?:run )?((?:test|start)(?: .*)?)$/.exec(fixed) ??
    /^(.*?\bbun) (?:run )?((?:dev|lint|typecheck|format|check)\b.*)$/.exec(fixed);
  if (script) return [...new Set([fixed, `${script[1]} ${script[2]}`, `${script[1]} run ${script[2]}`])];
  if (/^(?:npm|pnpm|bun) (?:install|i)$/.test(fixed))
    return ['install', 'i'].map((word) => `${fixed.split(' ')[0]} ${word}`);
  return /^\.\/\w+\//.test(fixed) ? [fixed, fixed.slice(2)] : [fixed];
}
