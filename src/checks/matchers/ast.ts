import type { Search } from '../ast/search.js';
import { anyOf, type Finding } from '../finding.js';
import { fetchOnce, type Scope } from '../trial.js';

export function matchAst({ ast }: { ast: string | Record<string, unknown> }, { items, trial }: Scope): Finding {
  return anyOf(items, (item) => {
    const document = item.document!;
    // Kept for each file, so that a file is parsed once for all its added lines and all checks.
    const searches = (trial.fetched.get(document) ?? new Map()) as Map<unknown, Search>;
    trial.fetched.set(document, searches);
    const work = async (): Promise<Search> => {
      const added = [...trial.addedLines, ...trial.fencedCode].filter((other) => other.document === document);
      const { searchDocument } = await import('../ast/search.js');
      return searchDocument(ast, document, added.map(({ text }) => text).join('\n'));
    };
    return fetchOnce(searches, { key: ast, cost: 'parse', work }, (found) => found(item));
  });
}
