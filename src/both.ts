/** Like `Promise.all`, but nothing is still under way when it rejects, and of two errors it gives the first's. */
export async function bothOf<First, Second>(
  first: First | Promise<First>,
  second: Second | Promise<Second>,
): Promise<[First, Second]> {
  await Promise.allSettled([first, second]);
  return [await first, await second];
}
