/** The judged trials of one check. */
export interface Count {
  passed: number;
  failed: number;
}

/** Returns NaN if nothing was judged, so that every comparison with the rate is false. */
export function rateOf({ passed, failed }: Count): number {
  return passed / (passed + failed);
}

export function judgedIn({ passed, failed }: Count): number {
  return passed + failed;
}
