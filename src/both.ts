/** Works like `Promise.all`, but rejects only after both have settled, so that clean-up never races unfinished work. */
export async function bothOf<First, Second>(
  first: First | Promise<First>,
  second: Second | Promise<Second>,
): Promise<[First, Second]> {
  await Promise.allSettled([first, second]);
  return [await first, await second];
}
