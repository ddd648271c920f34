import type { Ast } from './compile.js';

/** Returns true if the code lacks a word that every match would have. This search is far faster than parsing. */
export function cannotMatch(ast: Ast, content: string, added: string): boolean {
  const { words, wholeNode } = wordsOf(ast);
  // A node that is one word lies on one line, so the added lines themselves must hold it.
  return words.some((word) => !word.test(content)) || (wholeNode !== undefined && !wholeNode.test(added));
}

/** The words that every match has: those of its pattern, and the one that is the whole text of its node. */
export function wordsOf(ast: Ast): { words: RegExp[]; wholeNode?: RegExp } {
  const { pattern, regex } =
    typeof ast === 'string' ? { pattern: ast, regex: undefined } : ((ast.rule ?? ast) as Record<string, unknown>);
  const words = typeof pattern === 'string' ? (pattern.match(/(?<![\w$\\])[A-Za-z_]\w*/g) ?? []) : [];
  const [, wholeNode] = (typeof regex === 'string' && /^\^(\w+)\$$/.exec(regex)) || [];
  const whole = (word: string): RegExp => new RegExp(`\\b${word}\\b`);
  return { words: words.map(whole), wholeNode: wholeNode === undefined ? undefined : whole(wholeNode) };
}
