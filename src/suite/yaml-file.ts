import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { z } from 'zod';
import { messageOf, UserError } from '../errors.js';
import { decodeText } from '../text/decode.js';
import { checkSize, parseYamlDocument, type YamlDocument } from './yaml-document.js';
import { explainIssue, innermostIssues, type Issue } from './yaml-issues.js';

/** Reads `path`, given from `root`. Whatever is wrong with the file is a UserError with its line and a next step. */
export async function readYamlFile<Schema extends z.ZodType>(
  root: string,
  path: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  return validate(parseYamlDocument(await readYamlText(root, path), path), schema);
}

export async function readYamlText(root: string, path: string): Promise<string> {
  const unreadable = (problem: string): never => {
    throw new UserError(`Cannot read this file: ${problem}`, 'Make it a readable file, or remove it.', { file: path });
  };
  const stats = await stat(resolve(root, path)).catch((error) => unreadable(messageOf(error)));
  if (!stats.isFile()) unreadable('it is not a regular file.');
  checkSize(stats.size, path);
  const text = decodeText(await readFile(resolve(root, path)).catch((error) => unreadable(messageOf(error))));
  const garbled = text.split('\n').findIndex((line) => line.includes('\uFFFD') || line.includes('\0'));
  if (garbled === -1) return text;
  throw new UserError('This line is not valid UTF-8.', 'Save the file with the UTF-8 encoding.', {
    file: path,
    line: garbled + 1,
  });
}

export function validate<Schema extends z.ZodType>(document: YamlDocument, schema: Schema): z.output<Schema> {
  for (;;) {
    const result = schema.safeParse(document.value ?? {}, { reportInput: true });
    if (result.success) return result.data;
    const issues = innermostIssues(result.error.issues);
    if (issues.filter((issue) => retype(document, issue)).length > 0) continue;
    // A misspelt key also makes the right one go missing, and the misspelling is the more useful error.
    throw explainIssue(issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]!, document, schema);
  }
}

export const NUMERAL = /^-?\d+(\.\d+)?$/;
export const SWITCHES = new Map(
  Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }),
);

/** YAML guesses a type from the look of a value, but the schema knows it: `check: 1.10` is text and `timeout: "30"` a number. */
function retype(document: YamlDocument, issue: Issue): boolean {
  const typed = document.typedAt(issue.path);
  if (issue.code !== 'invalid_type' || typed === undefined) return false;
  const readings: Record<string, unknown> = {
    string: typed,
    number: NUMERAL.test(typed) ? Number(typed) : undefined,
    boolean: SWITCHES.get(typed.toLowerCase()),
  };
  const reading = readings[issue.expected];
  return reading !== undefined && document.replaceOnce(issue.path, reading);
}
