const DAY = 86_400_000;

/** When a monthly box that began on `startDate` (YYYY-MM-DD) next renews for a customer in `timeZone`. */
export function nextRenewal(startDate: string, timeZone: string, now: Date): Date {
  const start = new Date(startDate);
  if (start.toISOString().slice(0, 10) !== startDate) throw new RangeError(`Not a date: ${startDate}`);
  const year = start.getUTCFullYear();
  const monthOfNow = (now.getUTCFullYear() - year) * 12 + now.getUTCMonth();
  for (let month = Math.max(start.getUTCMonth() + 1, monthOfNow); ; month++) {
    const day = Math.min(Date.UTC(year, month, start.getUTCDate()), Date.UTC(year, month + 1, 0));
    const renewal = firstInstant(day, timeZone);
    if (renewal > now.getTime()) return new Date(renewal);
  }
}

/** Midnight may be skipped or come twice, so try the offsets from before and after it. */
function firstInstant(day: number, timeZone: string): number {
  const wallClock = (time: number) => Date.parse(`${new Date(time).toLocaleString('sv', { timeZone })}Z`);
  const candidates = [day - DAY, day + DAY].map((time) => day - (wallClock(time) - time));
  return Math.min(...candidates.filter((time) => wallClock(time) >= day));
}
