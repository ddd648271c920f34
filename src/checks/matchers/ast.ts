import { escapeRegExp } from '../../text/escape.js';
import { wordsOf } from '../ast/prefilter.js';
import type { Search } from '../ast/search.js';
import { anyOf, type Decision } from '../decision.js';
import { fetchOnce, type MatchInput } from '../grading.js';
import { unlessKept } from './kept.js';

export function matchAst({ ast }: { ast: string | Record<string, unknown> }, scope: MatchInput): Decision {
  const { items, grading } = scope;
  return anyOf(items, (item) => {
    const document = item.document!;
    // Searches are cached, so that a file is parsed once for all its added lines and all checks.
    const searches = (grading.fetched.get(document) ?? new Map()) as Map<unknown, Search>;
    grading.fetched.set(document, searches);
    const work = async (): Promise<Search> => {
      const added = [...grading.addedLines, ...grading.fencedCode].filter((other) => other.document === document);
      const { searchDocument } = await import('../ast/search.js');
      return searchDocument(ast, document, added.map(({ text }) => text).join('\n'));
    };
    return fetchOnce(searches, { key: ast, cost: 'parse', work }, (search) => {
      const { node, ...found } = search(item);
      if (!node) return found;
      const { words, wholeNode = words.at(-1) } = wordsOf(ast);
      if (wholeNode) return unlessKept(wholeNode, item, scope, found);
      // A rule that names no word is recognised by the text that it matched.
      const start = node.text().split('\n', 1)[0]!;
      const asText = new RegExp(`(?<!\\w)${escapeRegExp(start)}(?!\\w)`);
      return asText.test(item.replaced ?? '') ? unlessKept(asText, item, scope, found) : found;
    });
  });
}
