import { Box } from 'ink';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Run } from '../../ledger/types.js';
import { reportOf } from '../../report/trials/report.js';
import type { Progress } from '../../runner/events.js';
import { modeOfPlan } from '../../stored/open.js';
import { faint, toned } from '../layout/blocks.js';
import { bar } from '../layout/charts.js';
import { showInline } from '../screen/mount.js';
import { Blocks, TextLine } from '../screen/text.js';
import { useViewport } from '../screen/viewport.js';
import type { ProgressView } from '../types.js';
import { liveBlocks } from './live.js';
import { progressText } from './progress.js';

interface Update {
  run: Run;
  progress: Progress;
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 200;
/** The pause after a frame is this many times as long as drawing it took, so that trials keep most of the CPU. */
const PAUSE_FACTOR = 10;

/** Shows progress below what has been printed. It reads no keys, so Ctrl-C stays a signal. */
export function liveProgress(): ProgressView {
  let latest: Update | undefined;
  let remove: (() => void) | undefined;
  return {
    update(run, progress) {
      if (!latest) this.show();
      latest = { run, progress };
    },
    printAbove(write) {
      const wasShown = remove !== undefined;
      this.hide();
      write();
      if (wasShown) this.show();
    },
    hide() {
      remove?.();
      remove = undefined;
    },
    show() {
      remove ??= showInline(<LiveProgress latest={() => latest} />);
    },
  };
}

/** Asks for the latest update at its own pace, however fast or slowly trials end. */
function LiveProgress({ latest }: { latest(): Update | undefined }): ReactNode {
  const began = performance.now();
  const [frame, setFrame] = useState(0);
  useEffect(() => {
    const pauseMs = Math.max(FRAME_MS, (performance.now() - began) * PAUSE_FACTOR);
    const timer = setTimeout(() => setFrame(frame + 1), pauseMs).unref();
    return () => clearTimeout(timer);
  }, [frame]);
  const update = latest();
  const view = useMemo(() => update && reportOf(modeOfPlan(update.run.plan), update.run).view, [update]);
  // Lines that scroll out of the window cannot be redrawn, so the table leaves room for the rest.
  const tableHeight = useViewport().height - 3;
  const status = update
    ? [...bar(shareDone(update.progress), 10, 'accent'), ` ${progressText(update.progress, update.run)}`]
    : [faint('Working')];
  return (
    <Box flexDirection="column" paddingBottom={1}>
      {view && tableHeight > 0 && <Blocks blocks={liveBlocks(view, tableHeight)} />}
      <TextLine line={[toned('accent', `${SPINNER[frame % SPINNER.length]} `), ...status]} />
    </Box>
  );
}

function shareDone({ done, expected }: Progress): number {
  return expected === 0 ? 0 : done / expected;
}
