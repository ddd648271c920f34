import type { GradedHistory } from '../../audit/history.js';
import type { AuditResult } from '../../audit/types.js';
import { count } from '../../report/view/numbers.js';
import { judgedIn } from '../../stats/count.js';
import { listed } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';

const MOST_NAMED_FILES = 10;

/** What a reader must know about the work that was not graded, and about the checks that graded none. */
export function notesOf(
  { batches, unreadable, places, skipped, isShallow }: GradedHistory,
  results: readonly AuditResult[],
  wasJudged: boolean,
): string[] {
  const hasConversations = batches.some(({ works }) => works.some(({ source }) => source === 'conversations'));
  const byCheck = [...groupBy(results, ({ check }) => check).values()];
  const idle = byCheck.filter((own) =>
    own.every(({ tally, beforeRule }) => judgedIn(tally) + judgedIn(beforeRule) + tally.outages === 0),
  );
  const awaitingJudge = idle.filter(([first]) => first!.kind === 'judged' && !wasJudged);
  const rest = idle.filter((own) => !awaitingJudge.includes(own)).map(([first]) => first!.check);
  return [
    places.length > 0 &&
      !hasConversations &&
      `No conversation of this repo and this period was found in ${places.join(', ')}.`,
    ...unreadable
      .slice(0, MOST_NAMED_FILES)
      .map(({ file, reason }) => `${file} could not be read, or only in part: ${reason}.`),
    unreadable.length > MOST_NAMED_FILES &&
      `summary.json names ${count(unreadable.length - MOST_NAMED_FILES, 'more file')} that could not be read.`,
    skipped.byBots > 0 &&
      `${count(skipped.byBots, 'commit')} by bots that are no coding agents ${skipped.byBots === 1 ? 'is' : 'are'} left out.`,
    (skipped.shallow > 0 || (isShallow && results.some(({ beforeRule }) => judgedIn(beforeRule) > 0))) &&
      'This clone is shallow, so older commits are missing and rules may seem newer than they are. `git fetch --unshallow` mends that.',
    awaitingJudge.length > 0 &&
      `${count(awaitingJudge.length, 'check needs', 'checks need')} a model as a judge. \`agents-bench audit --judge\` says what that would take, and asks first. \`agents-bench init --with AGENT\` has your agent write patterns for them once, which are then free.`,
    rest.length > 0 &&
      `${count(rest.length, 'check')} never applied, or the work does not show enough to tell: ${listed(rest, 8)}.`,
  ].filter((note) => note !== false);
}
