import pLimit from 'p-limit';

/** After a failure no more items are started, and the error is thrown once those under way have ended. */
export async function mapInParallel<Item, Result>(
  items: readonly Item[],
  most: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const failures: unknown[] = [];
  const limit = pLimit(most);
  const attempt = async (item: Item): Promise<Result | undefined> =>
    failures.length > 0 ? undefined : work(item).catch((error) => void failures.push(error));
  const results = await Promise.all(items.map((item) => limit(attempt, item)));
  if (failures.length > 0) throw failures[0];
  return results as Result[];
}
