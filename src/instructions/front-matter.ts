import { isMap, isNode, isScalar, parseDocument } from 'yaml';
import { frontMatterOf } from './markdown.js';
import type { InstructionFile } from './types.js';

export interface Field {
  value: unknown;
  line: number;
}

/** Reads the top-level fields of a file's front matter. */
export function fieldsOfFrontMatter(file: InstructionFile): Map<string, Field> {
  const fields = new Map<string, Field>();
  // Agents accept values that are not valid YAML, such as `globs: *.ts` or a colon within a description. So each field
  // is parsed alone, and taken as plain text if that fails.
  let line = 1;
  for (const source of frontMatterOf(file).split(/^(?=["']?[\w-]+["']?[ \t]*:)/m)) {
    const [, key, text] = /^["']?([\w-]+)["']?[ \t]*:([^]*)/.exec(source) ?? [];
    if (key !== undefined) fields.set(key, { value: valueOf(source) ?? text!.trim(), line });
    line += source.split('\n').length - 1;
  }
  return fields;
}

function valueOf(field: string): unknown {
  const document = parseDocument(field);
  const node = isMap(document.contents) ? document.contents.items[0]?.value : undefined;
  if (document.errors.length > 0 || !isNode(node)) return undefined;
  try {
    return isScalar(node) ? (node.value ?? '') : node.toJS(document);
  } catch {
    return undefined;
  }
}
