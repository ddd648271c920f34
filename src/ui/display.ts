import type { Run } from '../ledger/types.js';
import type { Display } from '../pipeline/context.js';
import type { Report } from '../report/reporter.js';
import { annotateProblems, tellGitHub } from './github.js';
import { printJson } from './json.js';
import { blank, type Block, faint, sections, verbatim } from './layout/blocks.js';
import { print } from './print.js';
import { plainProgress } from './run/plain-progress.js';
import { milestoneBlocks } from './run/milestones.js';
import { noticeBlock } from './run/notes.js';
import { problemBlocks } from './problems.js';
import { estimateBlocks, planBlocks } from './run/plan.js';
import { resultBlocks } from './run/result.js';
import type { DisplayOptions } from './types.js';

const PROBLEMS_IN_A_PLAN = 5;

/** Only the result goes to stdout. The plan, the questions and the progress go to stderr. */
export async function openDisplay({ json, yes, dryRun = false }: DisplayOptions): Promise<Display> {
  const attended = someoneIsWatching() && !dryRun;
  const progressView = attended ? (await import('./run/live-progress.js')).liveProgress() : plainProgress();
  const say = (blocks: Block[]): void => progressView.printAbove(() => print(blocks, process.stderr));
  let run: Run | undefined;
  let planned = false;

  return {
    async showPlan(plan, estimate) {
      const { design, warnings, problems = [] } = plan;
      const blocks = sections(problemBlocks(problems, PROBLEMS_IN_A_PLAN), planBlocks(plan, estimate));
      if (!dryRun) say([...blocks, blank]);
      else if (json) printJson({ format: 1, mode: design.kind, dryRun, estimate, warnings, problems });
      else print(blocks);
      annotateProblems(problems, 'warning');
      planned = true;
      progressView.show();
    },
    async confirm(question, rest) {
      const free = run?.plan.agents.every(({ simulated }) => simulated);
      if (yes || free || !attended || !process.stdin.isTTY) return true;
      progressView.hide();
      if (rest) say(estimateBlocks('Still to come', rest, run?.plan.agents ?? []));
      const { askYesNo } = await import('./question.js');
      const agreed = await askYesNo(question);
      say([blank]);
      // A command with no plan prints for itself, and the live view would draw over that.
      if (agreed && planned) progressView.show();
      return agreed;
    },
    onEvent(event) {
      if (event.type === 'started') run = event.run;
      if (event.type === 'notice') say([noticeBlock(event.level, event.text)]);
      else if (run && event.type === 'milestone') say(milestoneBlocks(event.reached, run));
      else if (run && 'progress' in event) progressView.update(run, event.progress);
    },
    async showResult(report, footer) {
      progressView.hide();
      printResult(report, { json, footer });
    },
    async close() {
      progressView.hide();
    },
  };
}

/** Also for commands that show a stored run. With `json`, stdout gets the bytes of summary.json and nothing else. */
export function printResult({ summary, view }: Report, { json, footer }: { json: boolean; footer: string[] }): void {
  tellGitHub(view);
  const foot = footer.map((line) => verbatim(faint(line)));
  if (!json) return print(sections(resultBlocks(view, process.stdout.isTTY ? 'end' : 'top'), foot));
  printJson(summary);
  print(foot, process.stderr);
}

/** Some CI services give their jobs a terminal, at which nobody would answer. */
export function someoneIsWatching(): boolean {
  const { CI = '', TERM } = process.env;
  return process.stderr.isTTY === true && TERM !== 'dumb' && ['', '0', 'false'].includes(CI);
}
