import { PassThrough, Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createElement } from 'react';
import { onTestFinished } from 'vitest';
import { showFullScreen } from '../../src/ui/screen/mount.js';

const SEQUENCES = {
  enter: '\r',
  tab: '\t',
  escape: '\u001B',
  backspace: '\u007F',
  down: '\u001B[B',
  right: '\u001B[C',
};
const END_OF_UPDATE = '\u001B[?2026l';
/** React and Ink pass a key along within this many turns of the event loop. */
const TURNS_PER_KEY = 8;

/** Shows a component on a terminal in memory. `press` types names of keys or text, and returns what is then shown. */
export function openScreen(component, props, { width = 80, height = 24 } = {}) {
  let frame = '';
  let ending;
  const ignore = () => {};
  const stdin = Object.assign(new PassThrough(), { isTTY: true, setRawMode: ignore, ref: ignore, unref: ignore });
  const stdout = new Writable({
    write(chunk, _encoding, done) {
      frame += chunk;
      done();
    },
  });
  Object.assign(stdout, { columns: width, rows: height, cursorTo: ignore, clearScreenDown: () => (frame = '') });
  const shown = showFullScreen(createElement(component, props), { stdin, stdout }).then((how) => (ending = how));
  onTestFinished(async () => {
    stdin.write('\u0003');
    await shown;
  });

  return {
    async press(...keys) {
      for (const key of keys) {
        const input = SEQUENCES[key] ?? key;
        stdin.write(input);
        for (let turn = 0; turn < TURNS_PER_KEY * input.length; turn++) await nextTurn();
      }
      return ending ?? frame.replaceAll(END_OF_UPDATE, '');
    },
    resize(columns, rows) {
      Object.assign(stdout, { columns, rows }).emit('resize');
    },
  };
}
