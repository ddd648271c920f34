import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { packageRoot } from '../src/package.js';

const manual = readdirSync(join(packageRoot, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const pages = ['README.md', 'CHANGELOG.md', ...manual];

const blocksOf = (page) => new MarkdownIt().parse(readFileSync(join(packageRoot, page), 'utf8'), {});
const spansOf = (page) => blocksOf(page).flatMap(({ children }) => children ?? []);

function linksOf(page) {
  return spansOf(page)
    .map((span) => span.attrGet('href') ?? span.attrGet('src'))
    .filter((link) => link !== null && !link.startsWith('https://'))
    .map((link) => link.split('#'))
    .map(([path, anchor]) => ({ file: path ? join(dirname(page), path) : page, anchor }));
}

/** As GitHub spells them. */
function anchorsOf(page) {
  return blocksOf(page)
    .filter((_, index, blocks) => blocks[index - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
}

test.each(pages)('every link of %s leads to a file, and to a heading in it', (page) => {
  const isBroken = ({ file, anchor }) =>
    !existsSync(join(packageRoot, file)) || (anchor && !anchorsOf(file).includes(anchor));
  expect(linksOf(page).filter(isBroken)).toEqual([]);
});

test('the README links every page', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(manual.filter((page) => !linked.includes(page))).toEqual([]);
});

test.each(manual.filter((page) => /architecture|add-a/.test(page)))(
  'the source files that %s names are there',
  (page) => {
    const paths = spansOf(page).filter(
      ({ type, content }) => type === 'code_inline' && /^(src|test)\/[a-z./-]+$/.test(content),
    );
    // The matcher that the guide has its reader write.
    const missing = paths
      .map(({ content }) => content)
      .filter((path) => !path.includes('longer-than') && !existsSync(join(packageRoot, path)));
    expect(missing).toEqual([]);
  },
);
