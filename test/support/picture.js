// Runs the demo in a terminal and draws what it printed as docs/images/demo.svg. Needs tmux.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import stringWidth from 'string-width';
import { openTerminal } from './tmux.js';

const COLUMNS = 96;
const CELL = { width: 8.4, height: 19 };
const MARGIN = 20;
const BAR = 38;
const COLOURS = { 31: '#ff7b72', 32: '#56d364', 33: '#e3b341', 35: '#d2a8ff', 36: '#79c0ff' };

const folder = mkdtempSync(join(tmpdir(), 'bench-picture-'));
const terminal = openTerminal(folder, { columns: COLUMNS });
try {
  await terminal.ready();
  terminal.type('agents-bench demo');
  await terminal.waitFor(/Seal: /, 300_000);
  const lines = spansOf(terminal.text('-e'));
  const at = (start) => lines.findIndex((spans) => spans[0]?.text.startsWith(start));
  const result = lines.slice(at('What to change first'), at('Report: ') - 1);
  writeFileSync(new URL('../../docs/images/demo.svg', import.meta.url), svgOf(result));
} finally {
  terminal.close();
  rmSync(folder, { recursive: true, force: true });
}

/** For each line, its pieces of text with their column and style. */
function spansOf(captured) {
  let style = {};
  return captured.split('\n').map((line) => {
    let column = 0;
    // eslint-disable-next-line no-control-regex
    return line.split(/\u001B\[([\d;]*)m/).flatMap((text, index) => {
      if (index % 2 === 1) {
        for (const code of text.split(';').map(Number)) style = restyled(style, code);
        return [];
      }
      const span = { text, column, ...style };
      column += stringWidth(text);
      return text.trim() === '' ? [] : span;
    });
  });
}

function restyled(style, code) {
  if (code === 0) return {};
  if (code === 1 || code === 2 || code === 22) return { ...style, weight: code };
  return code >= 30 && code <= 39 ? { ...style, colour: COLOURS[code] } : style;
}

function svgOf(lines) {
  const width = Math.round(COLUMNS * CELL.width + 2 * MARGIN);
  const height = BAR + lines.length * CELL.height + 2 * MARGIN;
  const texts = lines.flatMap((spans, row) => spans.map((span) => textOf(span, row)));
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14" fill="#e6edf3">
<title>The result of agents-bench demo. The agent is simulated.</title>
<rect width="100%" height="100%" rx="10" fill="#0d1117"/>
<path d="M0 ${BAR}H${width}" stroke="#30363d"/>
<text x="${MARGIN}" y="24">$ agents-bench demo</text>
<text x="${width - MARGIN}" y="24" text-anchor="end" fill="${COLOURS[33]}">simulated agent, made-up figures</text>
${texts.join('\n')}
</svg>
`;
}

/** `textLength` keeps the columns in line, whichever font the reader has. */
function textOf({ text, column, weight, colour }, row) {
  const x = MARGIN + (column + text.length - text.trimStart().length) * CELL.width;
  const y = BAR + MARGIN + (row + 0.7) * CELL.height;
  const length = stringWidth(text.trim()) * CELL.width;
  const fill = colour ?? (weight === 2 ? '#9198a1' : undefined);
  const style = `${fill ? ` fill="${fill}"` : ''}${weight === 1 ? ' font-weight="bold"' : ''}`;
  const content = text.trim().replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll(' ', '\u00A0');
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" textLength="${length.toFixed(1)}"${style}>${content}</text>`;
}
