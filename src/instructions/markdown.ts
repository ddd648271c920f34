import MarkdownIt from 'markdown-it';
import { UserError } from '../errors.js';
import type { InstructionFile } from './types.js';

const MAX_BYTES = 2 * 1024 * 1024;
const MAX_NESTING = 20;

/** A leaf of the Markdown tree, with the headings and the parent above it. */
export interface Block {
  /** An `item` is the first paragraph of a list item. */
  kind: 'heading' | 'paragraph' | 'item' | 'row' | 'fence';
  line: number;
  endLine: number;
  /** Its Markdown, one line for each line of the file, without list marks and indentation. */
  source: string;
  /** The outermost heading comes first. */
  headings: Block[];
  /** The list item that holds it, or the paragraph that introduces its list, table or fence. */
  parent?: Block;
  children: Block[];
  inComment: boolean;
  /** Whether any list around it is numbered. */
  inNumberedList: boolean;
  /** This marks a first heading of level 1, which names the whole file and not a section. */
  isTitle?: boolean;
  /** A fence's language. */
  info?: string;
  cells?: string[];
  columns?: string[];
}

const withHtml = new MarkdownIt({ html: true });
const withoutHtml = new MarkdownIt();
// Inline syntax is parsed later, one sentence at a time.
for (const parser of [withHtml, withoutHtml]) parser.core.ruler.disable('inline');
const inline = new MarkdownIt();
const FRONT_MATTER = /^---[ \t]*\n(?:(?=[\w"'#-])[^]*?\n)?---[ \t]*(?=\n|$)/;
/**
 * Some keyboards type a no-break or ideographic space after a list or heading marker. Markdown then sees no item or
 * heading, but people and agents do.
 */
const ODD_SPACE_AFTER_MARK = /^([ \t>]*(?:[-*+]|\d{1,9}[.)]|#{1,6}))[\u00a0\u3000]/gm;
const LICENCE = /^\s*<!--[^]{0,200}(?:copyright|licensed|SPDX)/i;
const HTML_MARKS = /<!--|-->|<\/?[a-z][\w-]*(?:\s[^<>\n]*)?\/?>/gi;

export function blocksOf(file: InstructionFile): Block[] {
  if (Buffer.byteLength(file.text) > MAX_BYTES) {
    throw new UserError('This file is over the limit of 2 MiB for instructions.', 'Shorten it.', { file: file.path });
  }
  const blocks: Block[] = [];
  const outline: { depth: number; block: Block }[] = [];
  let headings: Block[] = [];

  const read = (parser: typeof withHtml, text: string, offset: number, inComment: boolean, outer?: Block): void => {
    const tokens = parser.parse(text, {});
    const frames: { parent?: Block; last?: Block; isNumbered?: boolean }[] = [{ parent: outer }];
    const introducer = (): Block | undefined => {
      const { last, parent } = frames.at(-1)!;
      return last && (last.kind === 'item' || (last.kind === 'paragraph' && isLeadIn(last.source))) ? last : parent;
    };
    let columns: string[] = [];
    for (const [index, token] of tokens.entries()) {
      const frame = frames.at(-1)!;
      const [start, end] = token.map ?? [0, 0];
      const add = (kind: Block['kind'], source: string, parent?: Block, more?: Partial<Block>): Block => {
        const place = { line: offset + start + 1, endLine: offset + end };
        const setting = { headings, parent, inComment, inNumberedList: frames.some(({ isNumbered }) => isNumbered) };
        const block: Block = { kind, ...place, source, ...setting, children: [], ...more };
        parent?.children.push(block);
        blocks.push(block);
        return block;
      };
      if (/^(?:\w+_list|table|blockquote)_open$/.test(token.type)) {
        if (frames.push({ parent: introducer(), isNumbered: token.type === 'ordered_list_open' }) > MAX_NESTING + 1) {
          const problem = `Lists and quotes are nested over the limit of ${MAX_NESTING} levels.`;
          throw new UserError(problem, 'Flatten them.', { file: file.path, line: offset + start + 1 });
        }
      } else if (/^(?:\w+_list|table|blockquote)_close$/.test(token.type)) {
        const { last } = frames.pop()!;
        // People often leave the fence of a list's last item unindented.
        const ownsNext = last?.kind === 'item' && isLeadIn(last.source) && tokens[index + 1]?.type === 'fence';
        if (frames.at(-1)!.last?.kind !== 'item') frames.at(-1)!.last = ownsNext ? last : undefined;
      } else if (token.type === 'heading_open') {
        const depth = Number(token.tag[1]);
        const isTitle = depth === 1 && outline.length === 0;
        while (outline.length > 0 && outline.at(-1)!.depth >= depth) outline.pop();
        headings = outline.map(({ block }) => block);
        frame.last = add('heading', tokens[index + 1]!.content, undefined, { isTitle });
        outline.push({ depth, block: frame.last });
        headings = [...headings, frame.last];
      } else if (token.type === 'paragraph_open') {
        const kind = tokens[index - 1]?.type === 'list_item_open' ? 'item' : 'paragraph';
        frame.last = add(kind, tokens[index + 1]!.content, kind === 'item' ? frame.parent : undefined);
      } else if (token.type === 'tr_open') {
        const cells: string[] = [];
        for (let cell = index + 1; tokens[cell]!.type !== 'tr_close'; cell += 3) cells.push(tokens[cell + 1]!.content);
        if (tokens[index - 1]!.type === 'thead_open') columns = cells;
        else add('row', cells.join(' | '), frame.parent, { cells, columns });
      } else if (token.type === 'fence' || token.type === 'code_block') {
        const parent = frame.last?.kind === 'paragraph' && !isLeadIn(frame.last.source) ? undefined : introducer();
        const info = token.type === 'fence' ? token.info.trim().split(/\s/)[0]!.toLowerCase() : undefined;
        const fence = add('fence', token.content.trimEnd(), parent, { info });
        if (frame.last?.kind !== 'item' || token.level === 0) frame.last = fence;
      } else if (token.type === 'html_block' && !LICENCE.test(token.content)) {
        // Agents read the text between HTML tags, and some of them read comments too.
        const inner = token.content.replace(HTML_MARKS, '').replace(/^[ \t]+/gm, '');
        read(withoutHtml, inner, offset + start, token.content.trimStart().startsWith('<!--'), introducer());
      }
    }
  };
  read(withHtml, bodyOf(file).replace(ODD_SPACE_AFTER_MARK, '$1 '), 0, false);
  return blocks;
}

/** Returns the text with blank lines in place of its front matter. */
export function bodyOf(file: InstructionFile): string {
  return file.text.replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, ''));
}

export function frontMatterOf(file: InstructionFile): string {
  return FRONT_MATTER.exec(file.text)?.[0].trimEnd().slice(3, -3) ?? '';
}

/** Removes inline Markdown syntax. Each code span is replaced by its index in `code`, in backticks. */
export function readInline(source: string): { prose: string; code: string[] } {
  const code: string[] = [];
  const parts = (inline.parseInline(source, {})[0]?.children ?? []).map(({ type, content }) => {
    if (type === 'code_inline') return `\`${code.push(content.trim()) - 1}\``;
    return type.endsWith('break') ? ' ' : content.replaceAll('`', "'");
  });
  const prose = parts.join('').replaceAll('**', '').replaceAll('’', "'").replace(/\s+/g, ' ').trim();
  return { prose, code };
}

/** Like `readInline`, but a link is replaced too, and stands for its target. */
export function readReferences(source: string): { prose: string; references: { text: string; isLink: boolean }[] } {
  const references: { text: string; isLink: boolean }[] = [];
  let target: string | undefined;
  const parts = (inline.parseInline(source, {})[0]?.children ?? []).map((token) => {
    const { type, content } = token;
    if (type === 'link_open') target = inline.normalizeLinkText(String(token.attrGet('href')));
    else if (type === 'link_close') {
      const index = references.push({ text: target!, isLink: true }) - 1;
      target = undefined;
      return `\`${index}\``;
    }
    // A link's text only labels its target, which may be in another repo.
    if (target !== undefined) return '';
    if (type === 'code_inline') return `\`${references.push({ text: content.trim(), isLink: false }) - 1}\``;
    return type.endsWith('break') ? ' ' : content.replaceAll('`', "'");
  });
  return { prose: parts.join('').replaceAll('’', "'"), references };
}

export function isLeadIn(source: string): boolean {
  return /[:：][*_]*$/.test(source.slice(-5)) || isBoldLabel(source);
}

export function isBoldLabel(source: string): boolean {
  return /^[^\p{L}*]{0,4}\*\*[^*]+\*\*[:：]?$/u.test(source);
}
