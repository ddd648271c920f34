import { writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { gradeHistory, type Selection } from '../../audit/history.js';
import { resultsOf } from '../../audit/results.js';
import { verifyExamples } from '../../checks/examples.js';
import { UserError } from '../../errors.js';
import { checkedRules } from '../../instructions/checked-rules.js';
import { findInstructions } from '../../instructions/find.js';
import { withImports } from '../../instructions/imports.js';
import { findProblems } from '../../problems/find.js';
import { claimRunFolder, markLatest, releaseRunFolder } from '../../ledger/folder.js';
import { packageVersion } from '../../package.js';
import type { Project, RunContext } from '../../pipeline/context.js';
import { footerOf } from '../../pipeline/footer.js';
import { coverageOf } from '../../report/view/coverage.js';
import { writeReports } from '../../report/write.js';
import { CHECKS_FOLDER } from '../../suite/standing-checks.js';
import { loadSuite } from '../../suite/suite.js';
import { jsonText } from '../../text/json.js';
import { refuseUnknown } from '../../text/nearest.js';
import { INPUTS_FILE, reportOf } from './mode.js';
import { notesOf } from './notes.js';
import type { AuditInputs, AuditSummary } from './types.js';
import { rulesOf } from './view.js';

export interface AuditRequest extends Selection {
  judge?: boolean;
  /** The work is made up. */
  simulated?: boolean;
}

/** Grades work that is already done, stores the result as a run, and returns the exit code. */
export async function runAudit(request: AuditRequest, context: RunContext): Promise<number> {
  const { project, options, display, signal } = context;
  const { documents, checks, notes } = await loadInputs(project, options.checks);
  const history = await gradeHistory(project.root, documents, checks, request, signal);
  const inputs: AuditInputs = { documents, checks, problems: await findProblems(project.root, documents) };
  signal.throwIfAborted();
  const judging = request.judge ? await (await import('./judge.js')).judgeHistory(history, context) : undefined;
  const judged = new Map(judging?.works.map((work) => [work.id, work]));
  const works = history.batches
    .flatMap((batch) => batch.works)
    .map((work) => (judged.get(work.id)?.source === work.source ? judged.get(work.id)! : work));
  const results = await resultsOf(inputs.checks, works, history.isOlder, inputs.documents);

  const now = new Date();
  const folder = claimRunFolder(project.reportsFolder, now);
  try {
    const summary: AuditSummary = {
      format: 1,
      mode: 'audit',
      run: basename(folder),
      createdAt: now.toISOString(),
      toolVersion: packageVersion(),
      simulated: request.simulated ?? false,
      selection: describe(request),
      calls: judging?.calls ?? 0,
      coverage: coverageOf(rulesOf(inputs, results)),
      notes: [...notes, ...notesOf(history, results, request.judge ?? false), ...(judging?.notes ?? [])],
      read: {
        conversations: works.filter(({ source }) => source === 'conversations').length,
        toolCalls: works.reduce((sum, { toolCalls = 0 }) => sum + toolCalls, 0),
        commits: works.filter(({ source }) => source.endsWith('commits')).length,
        unreadable: history.unreadable,
      },
      results,
    };
    const conversations = request.conversations === undefined ? undefined : resolve(request.conversations);
    const report = reportOf(summary, inputs);
    writeFileSync(join(folder, INPUTS_FILE), jsonText({ ...inputs, conversations }));
    writeReports(folder, report);
    markLatest(folder);
    await display.showResult(report, footerOf(folder, report.view, project));
    return report.exitCode;
  } finally {
    releaseRunFolder(folder);
  }
}

async function loadInputs({ root, suiteHome }: Project, ids?: string[]): Promise<AuditInputs & { notes: string[] }> {
  const [{ files, warnings }, { standing }] = await Promise.all([findInstructions(root), loadSuite(root, suiteHome)]);
  const documents = await withImports(root, files);
  const isDrafted = standing.length === 0;
  const all = isDrafted
    ? (await (await import('../../drafts/standing.js')).draftStandingChecks(root, documents)).checks
    : standing;
  if (all.length === 0) {
    throw new UserError(
      files.length === 0 ? `There is no instruction file in ${root}.` : 'No check could be drafted from the rules.',
      `Write rules in an AGENTS.md, or checks in ${join(suiteHome, CHECKS_FOLDER)} as docs/audit.md shows.`,
    );
  }
  refuseUnknown('check', ids, all);
  const checks = all.filter(({ id }) => ids?.includes(id) ?? true);
  if (!isDrafted) await verifyExamples(checks);
  const drafted =
    'No standing checks are saved, so these were drafted from the rules. `agents-bench init` saves them for you to edit.';
  return {
    documents,
    checks,
    notes: [...warnings, ...(isDrafted ? [drafted] : checkedRules(documents, checks).warnings)],
  };
}

function describe({ conversations, commits, diff, since }: Selection): string {
  return [
    conversations !== undefined && `conversations in ${conversations}`,
    commits !== undefined && (/^\d{1,6}$/.test(commits) ? `the last ${commits} commits` : `commits ${commits}`),
    diff !== undefined && `the change since ${diff}`,
    since !== undefined && `since ${new Date(since).toISOString().slice(0, 10)}`,
  ]
    .filter(Boolean)
    .join(', ');
}
