import type { Ast } from './compile.js';

/** Whether code lacks a word that every match has. Parsing is far slower than this search. */
export function cannotMatch(ast: Ast, code: string): boolean {
  return neededWords(typeof ast === 'string' ? { pattern: ast } : ((ast.rule ?? ast) as Record<string, unknown>)).some(
    (word) => !code.includes(word),
  );
}

function neededWords({ pattern, regex, all }: Record<string, unknown>): string[] {
  return [
    ...(typeof pattern === 'string' ? (pattern.match(/(?<![\w$])[A-Za-z_]\w*/g) ?? []) : []),
    ...(typeof regex === 'string' ? (/^\^?(\w+)\$?$/.exec(regex)?.slice(1) ?? []) : []),
    ...(Array.isArray(all) ? all.flatMap(neededWords) : []),
  ];
}
