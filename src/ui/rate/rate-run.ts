import { askCheckout } from '../../checkout.js';
import type { RatedRun } from '../../modes/tasks/score.js';
import { Sheet } from '../../scoring/sheet.js';
import { text } from '../layout/blocks.js';
import { canOpenScreen, print } from '../print.js';

/**
 * Opens the rating screen if there is a terminal. Scores name the agents, so they are shown only once all trials are
 * rated.
 */
export async function rateRun(
  { run, ratings, rubric }: RatedRun,
  rater: string | undefined,
): Promise<'show-scores' | 'unfinished' | 'interrupted'> {
  if (!canOpenScreen()) return 'show-scores';
  const sheet = new Sheet(run, rater?.trim() || (await usualName()), ratings, rubric);
  if (sheet.trials.length === 0 || sheet.questions.length === 0) return 'show-scores';
  const ending = await (await import('./rating-screen.js')).rate(sheet);
  if (ending === 'quit' && sheet.ratedCount === sheet.trials.length) return 'show-scores';
  print([
    text(
      `${sheet.ratedCount} of ${sheet.trials.length} rated by ${sheet.rater}, and saved. The same command goes on from here.`,
    ),
    text('With --no-rate it shows the scores so far, which name the agents.'),
  ]);
  return ending === 'quit' ? 'unfinished' : 'interrupted';
}

async function usualName(): Promise<string> {
  const fromGit = await askCheckout(process.cwd(), ['config', 'user.name']).then(String, () => '');
  return fromGit.trim() || process.env.USER || 'anonymous';
}
