import type { Block } from './markdown.js';

const LISTS_TASKS = /\b(make|just)(?:file)?`? (?:commands|targets|recipes)\b/i;
const TASK = /^(?:`|\*\*)([a-z][\w-]*)(?:`|\*\*)(?::| [-–—]) (.+)/;

/** Under "Make targets", "`lint`: check the style" stands for `make lint`. */
export function listedTask({
  kind,
  source,
  parent,
  headings,
}: Block): { command: string; purpose: string } | undefined {
  const [, name, purpose] = (kind === 'item' && TASK.exec(source.slice(0, 300))) || [];
  if (!name || !purpose) return undefined;
  const above = [parent, headings.at(-1)].map((block) => block?.source.slice(0, 300)).join('\n');
  const runner = LISTS_TASKS.exec(above)?.[1]?.toLowerCase();
  return runner && runner !== name ? { command: `${runner} ${name}`, purpose } : undefined;
}
