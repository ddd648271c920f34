import type { SgNode } from '@ast-grep/napi';
import { type Decision, NO } from '../decision.js';
import { excerptOf } from '../excerpt.js';
import type { CodeDocument, Item } from '../item.js';
import { type Ast, compileAst } from './compile.js';
import { isNotCode, type Language, languageOf, LANGUAGES, parseCode, syntaxErrorsIn } from './languages.js';
import { plainerCode } from './plainer.js';
import { cannotMatch } from './prefilter.js';

/** Tells whether a match touches these added lines. */
export type Search = (item: Item) => Decision & { node?: SgNode };

interface Tree {
  language: Language;
  root: SgNode;
  errors: Span[];
  /** The key says whether the match is exact. The value is null if the code needs no rewriting. */
  plainer: Map<boolean, SgNode | null>;
}

/** Lines count from 0 in the document. */
interface Span {
  node: SgNode;
  first: number;
  last: number;
}

/** These rules look beyond the matched node, or for a part that it lacks. A regex sees only the node's own text. */
const LOOKS_AROUND = /"(inside|precedes|follows|nthChild)":|"not":(?!\{"regex":"[^"]*"\})/;

const trees = new WeakMap<CodeDocument, Tree[]>();

/** `added` holds all lines that the search will be asked about. */
export function searchDocument(ast: Ast, document: CodeDocument, added: string): Search {
  const unknown =
    (why: string, moot?: true): Search =>
    ({ place }) => ({ kind: 'unknown', reason: `${place}: ${why}`, ...(moot && { moot }) });
  if (isNotCode(document.label)) return unknown('this is not code that "ast" reads.', true);
  if (document.content === undefined) return unknown('this file is too large to parse.');
  if (document.isFragment && LOOKS_AROUND.test(JSON.stringify(ast)))
    return unknown('only a part of this file is known.');
  const language = languageOf(document.label);
  if (language && !('problem' in compileAst(ast, language)) && cannotMatch(ast, document.content, added))
    return () => NO;
  if (!trees.has(document)) trees.set(document, treesOf(document.label, document.content));
  const parsed = trees.get(document)!;
  if (parsed.length === 0)
    return unknown('"ast" cannot parse this language. Leave it out with "paths", or use "regex".');

  for (const tree of parsed) {
    const { language, root, errors } = tree;
    const compiled = compileAst(ast, language);
    if ('problem' in compiled) continue;
    const matches = spansOf(root.findAll(compiled.config));
    const hiddenMatches = spansOf(plainerRootOf(tree, typeof ast !== 'string')?.findAll(compiled.config) ?? []);
    return (item) => {
      const first = item.line! - document.firstLine;
      const last = first + item.text.replace(/\n$/, '').split('\n').length - 1;
      const span = touching(matches, first, last) ?? touching(hiddenMatches, first, last);
      if (span) {
        const text = document
          .content!.split('\n')
          .slice(span.first, span.last + 1)
          .join('\n');
        const excerpt = excerptOf({ ...item, text, line: span.first + document.firstLine });
        return { kind: 'yes', excerpt, node: span.node };
      }
      return touching(errors, first, last) ? unknown('the added lines do not parse.')(item) : NO;
    };
  }
  return unknown('the pattern is not valid in this language.', true);
}

function plainerRootOf({ root, language, plainer }: Tree, exact: boolean): SgNode | null {
  if (!plainer.has(exact)) {
    const code = plainerCode(root, language, exact);
    // The root starts at the first token, and its text lacks the blank lines before that.
    plainer.set(exact, code === undefined ? null : parseCode(language, '\n'.repeat(root.range().start.line) + code));
  }
  return plainer.get(exact)!;
}

/** Code without a label is taken for any language in which it parses. */
function treesOf(label: string, content: string): Tree[] {
  const parseAs = (language: Language): Tree => {
    const root = parseCode(language, content);
    return { language, root, errors: spansOf(syntaxErrorsIn(root)), plainer: new Map() };
  };
  if (label === '') return LANGUAGES.map(parseAs).filter(({ errors }) => errors.length === 0);
  const language = languageOf(label);
  return language ? [parseAs(language)] : [];
}

/** Returns the spans in order. Those that end inside an earlier one are dropped, so the ends are in order too. */
function spansOf(nodes: SgNode[]): Span[] {
  const spans: Span[] = [];
  for (const node of nodes) {
    const { start, end } = node.range();
    // Some comment nodes include their line break, which must not count as the next line.
    const last = end.column === 0 && end.line > start.line ? end.line - 1 : end.line;
    if (last > (spans.at(-1)?.last ?? -1)) spans.push({ node, first: start.line, last });
  }
  return spans;
}

function touching(spans: Span[], first: number, last: number): Span | undefined {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle]!.last < first) low = middle + 1;
    else high = middle;
  }
  const span = spans[low];
  return span && span.first <= last ? span : undefined;
}
