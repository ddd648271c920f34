interface HasOccasions {
  occasions?: string[];
}

/** So many more jobs are taken if each gives some check its first occasion. */
const MOST_EXTRA = 10;

/**
 * Takes `room` jobs, each time the one that does most for the checks with the fewest occasions so far. Among equals,
 * the earlier in the list wins, and the result keeps the list's order.
 */
export function chooseJobs<Job extends HasOccasions>(jobs: Job[], saved: HasOccasions[], room: number): Job[] {
  const counts = new Map<string, number>();
  const count = ({ occasions = [] }: HasOccasions): void => {
    for (const id of occasions) counts.set(id, (counts.get(id) ?? 0) + 1);
  };
  const worthOf = ({ occasions = [] }: Job): number =>
    occasions.reduce((sum, id) => sum + 1 / (1 + (counts.get(id) ?? 0)) ** 2, 0);
  saved.forEach(count);

  const left = new Set(jobs);
  for (let taken = 0; taken < room + MOST_EXTRA; taken++) {
    const open = [...left].filter(({ occasions }) => taken < room || occasions?.some((id) => !counts.has(id)));
    const [best] = open.sort((one, other) => worthOf(other) - worthOf(one));
    if (!best) break;
    left.delete(best);
    count(best);
  }
  return jobs.filter((job) => !left.has(job));
}
