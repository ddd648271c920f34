import * as z from 'zod';
import { UserError } from '../errors.js';
import { suggestNearest } from '../text/nearest.js';
import { valueAt, type Path, type YamlDocument } from './yaml-document.js';
import { QUOTE_IT } from './yaml-hazards.js';

export type Issue = z.core.$ZodIssue;

/** Zod reports every branch of a union. This keeps, for each union, the branch that the author was aiming at. */
export function innermostIssues(issues: readonly Issue[], prefix: Path = []): Issue[] {
  return issues.flatMap((issue) => {
    const path = [...prefix, ...issue.path];
    if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [{ ...issue, path }];
    // An empty value is no closer to one branch than to another.
    if (isEmpty(issue.input) && path.length > 0) return [{ ...issue, path }];
    const aimedAt = issue.errors.reduce((best, branch) => (distance(branch) < distance(best) ? branch : best));
    return innermostIssues(aimedAt, path);
  });
}

function distance(branch: readonly Issue[]): number {
  const [wrongKind, wrongKey] = [1e6, 1e3];
  return branch.reduce((sum, issue) => {
    if (issue.path.length > 0) return sum;
    if (issue.code === 'unrecognized_keys') return sum + issue.keys.length * wrongKey;
    return issue.code === 'custom' ? sum : sum + wrongKind;
  }, 0);
}

/** A refinement's message holds the problem, a line break, and the next step. */
export function explainIssue(issue: Issue, document: YamlDocument, schema: z.ZodType): UserError {
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]!] : issue.path;
  const [problem, nextStep] = describe(issue, path, valueAt(document.value, path), schema);
  return new UserError(problem, nextStep, document.placeOf(path));
}

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
};

function describe(issue: Issue, path: Path, value: unknown, schema: z.ZodType): [string, string] {
  const key = path.findLast((step) => typeof step === 'string');
  const name = `${typeof path.at(-1) === 'number' ? 'An entry of ' : ''}${key ? `"${key}"` : 'the file'}`;
  const subject = name[0]!.toUpperCase() + name.slice(1);
  if (issue.code === 'unrecognized_keys') {
    const known = [...new Set(schemasAt(schema, issue.path).flatMap((inner) => Object.keys(shapeOf(inner))))];
    if (known.includes(key!)) {
      return [
        `This has both "${Object.keys(issue.input ?? {}).find((other) => other !== key)}" and "${key}".`,
        'Keep one, or put each in a list under "any" or "all".',
      ];
    }
    const hint =
      value === null && !/^\w+$/.test(key!)
        ? 'Inside { }, a comma ends the value before it: quote it.'
        : suggestNearest(key!.toLowerCase(), known);
    return [`Unknown key "${key}".`, `${hint} The keys here are: ${known.join(', ')}.`];
  }
  if (issue.code === 'custom' || issue.message.includes('\n')) {
    const [problem = '', ...rest] = issue.message.split('\n');
    return [problem, rest.join('\n') || `Correct ${name}.`];
  }
  if (Array.isArray(value) && issue.code === 'invalid_type' && takesAnyAndAll(schema, path)) {
    return [`${subject} cannot be a list.`, `Write { any: [...] } or { all: [...] }. ${QUOTE_IT}`];
  }
  if (value === undefined) return [`${subject} is missing.`, 'Add it.'];
  if (isEmpty(value)) {
    return [`${subject} is empty.`, 'Give it a value. If the value starts with "#", or is "null" or "~", quote it.'];
  }
  if (issue.code === 'invalid_value') {
    const allowed = issue.values.map(String);
    return [`${subject} cannot be ${show(value)}.`, `Use one of: ${allowed.join(', ')}.`];
  }
  if (issue.code === 'invalid_type') {
    const kind = KINDS[issue.expected] ?? issue.expected;
    const nextSteps: Record<string, string> = { string: QUOTE_IT, array: 'Write it as a list: [one, two].' };
    return [`${subject} must be ${kind}, not ${show(value)}.`, nextSteps[issue.expected] ?? `Write it as ${kind}.`];
  }
  return [`${subject} cannot be ${show(value)}. ${issue.message}.`, 'Correct the value.'];
}

function isEmpty(value: unknown): boolean {
  return value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

function takesAnyAndAll(schema: z.ZodType, path: Path): boolean {
  return schemasAt(schema, path).some((inner) => 'any' in shapeOf(inner));
}

function show(value: unknown): string {
  if (typeof value === 'object') return Array.isArray(value) ? `a list of ${value.length}` : 'a mapping';
  return `"${String(value).slice(0, 60)}"`;
}

function schemasAt(schema: z.core.$ZodType, path: Path): z.core.$ZodType[] {
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => schemasAt(option, path));
  if (schema instanceof z.ZodPipe) return [...schemasAt(schema.in, path), ...schemasAt(schema.out, path)];
  if (schema instanceof z.ZodLazy) return schemasAt(schema.unwrap(), path);
  if ('innerType' in schema._zod.def) return schemasAt(schema._zod.def.innerType as z.core.$ZodType, path);
  if (path.length === 0) return [schema];
  const [step, ...rest] = path;
  if (schema instanceof z.ZodArray) return schemasAt(schema.element, rest);
  const inner = schema instanceof z.ZodRecord ? schema.valueType : shapeOf(schema)[String(step)];
  return inner ? schemasAt(inner, rest) : [];
}

function shapeOf(schema: z.core.$ZodType): Record<string, z.core.$ZodType> {
  return schema instanceof z.ZodObject ? schema.shape : {};
}
