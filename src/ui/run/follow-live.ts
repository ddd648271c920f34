import type { Run } from '../../ledger/types.js';
import { summarize } from '../../report/summary.js';
import type { Summary } from '../../report/types.js';
import type { Progress } from '../../runner/events.js';
import type { LiveArea } from '../ink/live-area.js';
import { renderBlocks } from '../layout/render.js';
import { canvasOf } from '../print.js';
import type { Follower } from '../types.js';
import { liveBlocks, waitingBlocks } from './live.js';

const FRAME_MS = 200;
/** Drawing rests this many times as long as it took, so that a large run keeps the processor for its trials. */
const REST_FACTOR = 10;

/** Redraws a row for each check, at a pace of its own, however fast or slowly trials end. */
export function followLive(area: LiveArea): Follower {
  let state: { run: Run; progress: Progress; summary?: Summary } | undefined;
  let timer: NodeJS.Timeout | undefined;
  let held = true;
  let frame = 0;

  function draw(): void {
    if (held) return;
    const began = performance.now();
    // Lines that scroll out of the window cannot be redrawn.
    const height = Math.max(1, (process.stderr.rows || 24) - 2);
    const blocks = state
      ? liveBlocks({ ...state, summary: (state.summary ??= summarize(state.run)), height, frame: frame++ })
      : waitingBlocks(frame++);
    area.draw(renderBlocks(blocks, { ...canvasOf(process.stderr), clip: true }).slice(-height));
    drawIn(Math.max(FRAME_MS, (performance.now() - began) * REST_FACTOR));
  }

  function drawIn(delayMs: number): void {
    clearTimeout(timer);
    timer = setTimeout(draw, delayMs).unref();
  }

  return {
    update(run, progress) {
      if (!state) this.release();
      state = { run, progress };
    },
    interject(write) {
      area.erase();
      write();
      drawIn(0);
    },
    hold() {
      held = true;
      area.erase();
    },
    release() {
      held = false;
      drawIn(0);
    },
  };
}
