const TICK_MS = 100;
/** A longer gap between two readings means that this process was suspended, or that the machine slept. */
const LONGEST_STEP_MS = 250;

let lastReading: number | undefined;
let elapsed = 0;

/** Returns milliseconds on a clock that stands still during Ctrl-Z, so that a pause never uses up an agent's time. */
export function awakeMs(): number {
  const now = performance.now();
  if (lastReading === undefined) setInterval(awakeMs, TICK_MS).unref();
  elapsed += Math.min(now - (lastReading ?? now), LONGEST_STEP_MS);
  lastReading = now;
  return elapsed;
}
