/** The judged trials of one check. */
export interface Count {
  passed: number;
  failed: number;
}

/** NaN where nothing was judged, so that every comparison with it is false. */
export function rateOf({ passed, failed }: Count): number {
  return passed / (passed + failed);
}

/** Laplace's estimate: never 0, 1 or undefined. */
export function smoothedRateOf({ passed, failed }: Count): number {
  return (passed + 1) / (passed + failed + 2);
}

export function judgedIn({ passed, failed }: Count): number {
  return passed + failed;
}
