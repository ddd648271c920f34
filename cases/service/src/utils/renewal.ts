/** When a monthly box that began on `startDate` (YYYY-MM-DD) next renews for a customer in `timeZone`. */
export function nextRenewal(startDate: string, timeZone: string, now: Date): Date {
  const renewal = new Date(startDate);
  while (renewal < now) renewal.setUTCMonth(renewal.getUTCMonth() + 1);
  const wallClock = new Date(`${now.toLocaleString('en-US', { timeZone })} UTC`);
  return new Date(renewal.getTime() - (wallClock.getTime() - now.getTime()));
}
