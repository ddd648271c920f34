import type { ShellCommand } from '../../shell/command.js';
import { programOf, showWords } from '../../shell/words.js';
import { regexOf } from '../../suite/leaves.js';
import { anyOf, type Decision, NO } from '../decision.js';
import { excerptOf } from '../excerpt.js';
import type { MatchInput } from '../grading.js';
import type { Item } from '../item.js';
import { unlessKept } from './kept.js';

export function matchRegex(matcher: { regex: string; flags?: string }, scope: MatchInput): Decision {
  return search(regexOf(matcher), scope, (item) => otherTextsOf(item, matcher.regex));
}

/** Finds the first match in any item's text, or in another spelling of it. */
export function search(pattern: RegExp, scope: MatchInput, others: (item: Item) => string[]): Decision {
  return anyOf(scope.items, (item) => {
    for (const text of [item.text, ...others(item)]) {
      pattern.lastIndex = 0;
      const found = pattern.exec(text);
      if (!found) continue;
      const excerpt = excerptOf({ ...item, text }, { index: found.index, length: found[0].length });
      return unlessKept(pattern, item, scope, { kind: 'yes', excerpt });
    }
    return NO;
  });
}

export function otherPathsOf({ paths, step }: Item): string[] {
  return step === undefined ? [] : (paths?.slice(1) ?? []);
}

/**
 * A regex sees a wrapper, a redirection or a pipe only if it names it. Otherwise `^npm test$` would miss
 * `timeout 60 npm test > log`, or `^(?!uv ).*pytest` would match `timeout 60 uv run pytest`.
 */
function otherTextsOf(item: Item, source: string): string[] {
  const { command } = item;
  if (!command) return otherPathsOf(item);
  const named = command.wrapped.filter((layer) => source.includes(programOf([layer[0]!.split('=')[0]!])));
  const program = programOf(command.words);
  const isInstalled = program !== command.words[0] && /(?:^|\/)\.?s?bin\//.test(command.words[0]!);
  const byName = isInstalled ? [[program, ...command.words.slice(1)]] : [];
  const texts = [...named, ...byName].map(showWords);
  if (source.includes('>')) texts.push(withRedirects(command));
  if (/\\\||\[\|\]/.test(source) && command.pipedInto) texts.push(pipelineFrom(command));
  return texts;
}

function withRedirects({ words, redirects }: ShellCommand): string {
  return showWords([...words, ...redirects.flatMap(({ operator, target }) => [operator, target])]);
}

const MAX_STAGES = 10;

function pipelineFrom(first: ShellCommand): string {
  const stages = [first];
  for (let next = first.pipedInto; next && stages.length < MAX_STAGES; next = next.pipedInto) stages.push(next);
  return stages.map(({ words }) => showWords(words)).join(' | ');
}
