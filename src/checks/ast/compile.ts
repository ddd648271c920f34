import type { NapiConfig } from '@ast-grep/napi';
import { messageOf } from '../../errors.js';
import { languageOf, parseCode, type Language } from './languages.js';
import { readingsOf } from './readings.js';

export type Ast = string | Record<string, unknown>;
export type Compiled = { config: NapiConfig } | { problem: string };

const compiled = new Map<string, Compiled>();

/** Returns the matcher as an ast-grep rule, or the reason why it could never match code in this language. */
export function compileAst(ast: Ast, language: Language): Compiled {
  const key = JSON.stringify([language.name, ast]);
  if (!compiled.has(key)) compiled.set(key, compile(ast, language));
  return compiled.get(key)!;
}

const RULE_KEYS =
  'pattern kind regex nthChild range inside has precedes follows all any not matches stopBy field'.split(' ');

function compile(ast: Ast, language: Language): Compiled {
  const { language: only, ...fields } = typeof ast === 'string' ? { language: undefined, pattern: ast } : ast;
  const { rule, constraints, utils, ...inline } = fields as Record<string, unknown>;
  try {
    if (only !== undefined && !isMeantFor(String(only), language)) throw new Error(`It is for ${String(only)}.`);
    const [stray] = Object.keys(inline);
    if (rule !== undefined && stray)
      throw new Error(`"${stray}" is not a key beside "rule". Those are: constraints, utils, language.`);
    const readEach = (rules: unknown): unknown =>
      rules && Object.fromEntries(Object.entries(rules).map(([name, each]) => [name, read(each, language)]));
    const config = { rule: read(rule ?? inline, language), constraints: readEach(constraints), utils: readEach(utils) };
    parseCode(language, '').find(config as NapiConfig);
    return { config: config as NapiConfig };
  } catch (error) {
    return {
      problem: messageOf(error)
        .replace(/\s*\|->\s*/g, ' ')
        .trim(),
    };
  }
}

function isMeantFor(label: string, language: Language): boolean {
  const named = languageOf(label);
  return named === language || (named?.name === 'TypeScript' && language.name === 'Tsx');
}

/** Replaces each pattern in the rule by the rules that it stands for. */
function read(rule: unknown, language: Language): unknown {
  if (Array.isArray(rule)) return rule.map((member) => read(member, language));
  if (typeof rule !== 'object' || rule === null) return rule;
  const result: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(rule)) {
    if (!RULE_KEYS.includes(key))
      throw new Error(`"${key}" is not a key of a rule. The keys are: ${RULE_KEYS.join(', ')}.`);
    result[key] = ['pattern', 'nthChild', 'range'].includes(key) ? value : read(value, language);
  }
  const { pattern, ...rest } = result;
  if (typeof pattern !== 'string') return result;
  return { ...rest, all: [{ any: readingsOf(pattern.trim(), language) }, ...((rest.all ?? []) as unknown[])] };
}
