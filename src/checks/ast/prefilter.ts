import type { Ast } from './compile.js';

/** Returns true if the code lacks a word that every match would have. This search is far faster than parsing. */
export function cannotMatch(ast: Ast, content: string, added: string): boolean {
  const { pattern, regex } =
    typeof ast === 'string' ? { pattern: ast, regex: undefined } : ((ast.rule ?? ast) as Record<string, unknown>);
  const words = typeof pattern === 'string' ? (pattern.match(/(?<![\w$\\])[A-Za-z_]\w*/g) ?? []) : [];
  // A node that is one word lies on one line, so the added lines themselves must hold it.
  const [, wholeNode] = (typeof regex === 'string' && /^\^(\w+)\$$/.exec(regex)) || [];
  const lacks = (text: string, word: string): boolean => !new RegExp(`\\b${word}\\b`).test(text);
  return words.some((word) => lacks(content, word)) || (wholeNode !== undefined && lacks(added, wholeNode));
}
