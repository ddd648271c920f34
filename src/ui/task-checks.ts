import type { SelfCheck } from '../self-test/self-test.js';
import type { MadeTask } from '../tasks/history/make.js';
import type { TaskVerification } from '../tasks/verify.js';
import { type Block, faint, type Row, sections, strong, table, text, toned, verbatim } from './layout/blocks.js';

const OUTPUT_LINES = 30;

export function verifiedTaskBlocks(verifications: TaskVerification[], notes: string[] = []): Block[] {
  const sound = verifications.filter(({ ok }) => ok).length;
  const head = ['', 'Task', 'Level', 'Broken state', 'Reference fix', 'Repeats'].map(faint);
  return sections(
    notes.map((note) => text(note)),
    [table([head, ...verifications.flatMap(rowsOf)])],
    [
      text(
        strong(`${sound} of ${verifications.length} ${verifications.length === 1 ? 'task is' : 'tasks are'} sound.`),
      ),
    ],
  );
}

export function madeTaskBlocks(made: MadeTask[], wanted: number): Block[] {
  const verifications = made.flatMap(({ verification }) => verification ?? []);
  return sections(
    verifications.length > 0 ? verifiedTaskBlocks(verifications) : [],
    made.map(({ folder, verification }) => verbatim(`${verification ? 'Wrote' : 'Already there:'} ${folder}`)),
    made.length < wanted ? [text(`Only ${made.length} of the ${wanted} that you asked for could be found.`)] : [],
    [
      text(
        'The requirements in each task.yaml are its commit message. Make them state all that the hidden tests check.',
      ),
      text('Have your own test runner ignore .agents-bench, or it may pick up the hidden tests.'),
    ],
  );
}

export function selfTestBlocks({ claim, ok, problems }: SelfCheck): Block[] {
  const head = ok ? text(claim, toned('good', '✓ ')) : text(`Not so: ${claim.toLowerCase()}`, toned('bad', '✗ '));
  return [head, ...problems.map((problem) => text(problem, '    '))];
}

function rowsOf({
  task,
  level,
  ok,
  broken,
  reference,
  flaky,
  problems,
  warnings,
  output,
}: TaskVerification): (Row | Block)[] {
  const passes = (tests: TaskVerification['broken']): string => (tests ? `${tests.passed}/${tests.total} pass` : '-');
  const repeats = reference ? (flaky ? 'flaky' : 'stable') : '-';
  return [
    [ok ? toned('good', '✓') : toned('bad', '✗'), task, level, passes(broken), passes(reference), repeats],
    ...[...problems, ...warnings].map((line) => text(`${line[0]!.toUpperCase()}${line.slice(1)}.`, '   ')),
    ...(output?.trim() ? output.trimEnd().split('\n').slice(-OUTPUT_LINES) : []).map((line) =>
      verbatim(faint(`     ${line}`)),
    ),
  ];
}
