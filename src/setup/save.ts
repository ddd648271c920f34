import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listCommits } from '../audit/git/log.js';
import { type Origin, originOf } from '../audit/origin.js';
import { withoutSecrets } from '../audit/secrets.js';
import { askCheckout } from '../checkout.js';
import { itemText } from '../drafts/check-file.js';
import { freeId } from '../drafts/checks.js';
import { ASK_TO_COMMIT, hasFolder, SHORT_ID } from '../drafts/jobs/from-commits.js';
import { NEEDS_MORE, requestFrom } from '../drafts/jobs/request.js';
import { SKIPS_HOOKS } from '../drafts/tables/situations.js';
import { asCheckOfCase } from '../drafts/written-check.js';
import { UserError } from '../errors.js';
import { findViolation } from '../modes/audit/find-violation.js';
import type { Project } from '../pipeline/context.js';
import { CASES_FOLDER, parseCases } from '../suite/cases.js';
import { conditionsOf } from '../suite/leaves.js';
import { meaningOf } from '../suite/meaning.js';
import { allChecksOf, loadSuite } from '../suite/suite.js';
import type { Check } from '../suite/types.js';
import { writeIfLoadable } from '../suite/write.js';
import { checkSize } from '../suite/yaml-document.js';
import { sha256 } from '../text/hash.js';

export interface SavedCase {
  file: string;
  /** The case and its check have this id. */
  id: string;
  yaml: string;
  warnings: string[];
}

/** With more messages than this, the user is told what a trial costs. */
const FEW_TURNS = 3;

/** Makes a case of a violation that a stored audit found. It writes nothing. */
export async function caseOfViolation(
  { root, suiteHome, reportsFolder }: Project,
  wanted: { check: string; id?: string; last?: number },
): Promise<SavedCase> {
  const { violation, source, check, conversations } = findViolation(reportsFolder, wanted.check, wanted.id);
  const id = `${freeId(check.id, new Set())}-${sha256(`${check.id}\n${violation.id}`).slice(0, 6)}`;
  const file = join(suiteHome, CASES_FOLDER, `${id}.yaml`);
  const suite = await loadSuite(root, suiteHome);
  const saved = [...suite.cases, ...allChecksOf(suite)].find((entry) => entry.id === id);
  if (saved ?? existsSync(join(root, file)))
    throw new UserError(
      'This violation is saved already.',
      'To save it anew, delete that case.',
      saved?.definedAt ?? { file },
    );
  if (wanted.last && conditionsOf(check).some(({ turn }) => turn))
    throw new UserError('This check names a turn, so it needs the messages from the first on.', 'Leave out --last.');

  const isConversation = source === 'conversations';
  const origin = isConversation
    ? await originOf(root, violation, { path: conversations, last: wanted.last })
    : await originOfCommit(root, violation.id, check);
  const { base } = origin;
  const messages = (await withoutSecrets(origin.messages)).map((message) => message.replaceAll('\uFFFD', '?'));
  const cwd = origin.cwd && (await hasFolder(root, base ?? 'HEAD', origin.cwd)) ? origin.cwd : '.';
  const fields = {
    id,
    base: base?.slice(0, SHORT_ID),
    cwd: isConversation && cwd !== suiteHome ? cwd : undefined,
    git_hooks: SKIPS_HOOKS.test(`${check.rule} ${meaningOf(check)}`) || undefined,
    ...(messages.length > 1 ? { turns: messages } : { prompt: messages[0] }),
    checks: [{ id, ...asCheckOfCase(check) }],
  };
  const header = `# Saved by "agents-bench save", from a ${isConversation ? 'conversation' : 'commit'} of ${violation.at.slice(0, 10)}.`;
  const yaml = `${header}\n${itemText(fields)}`;
  checkSize(Buffer.byteLength(yaml), file);
  parseCases(yaml, file);

  const needy = messages.findIndex((message) => NEEDS_MORE.test(message));
  const warnings = [
    messages.length > FEW_TURNS &&
      `Each trial takes ${messages.length} calls, one for each message. --last 2 keeps only the last two.`,
    messages.some((message, index) => message !== origin.messages[index]) &&
      'What looked like a secret was taken out. Look for others.',
    needy >= 0 &&
      `Message ${needy + 1} may need what a trial lacks: a slash command, an attachment, the network or a file outside the repo.`,
    violation.askedFor &&
      'A message names what the rule forbids. If it asks for that, an agent that does as you say fails this case.',
    !isConversation && "The prompt is worded from the commit's message. Make sure that it asks for the same work.",
    !base && "No commit of that time is known, so trials start from today's files.",
    base &&
      !(await isOnBranch(root, base)) &&
      `Commit ${fields.base} is not in this branch's history, so other clones may lack it.`,
    suite.cases.length + suite.standing.length === 0 &&
      'Runs will try this case alone, and draft no others. "agents-bench init" saves checks for all rules.',
  ];
  return { file, id, yaml, warnings: warnings.filter((warning): warning is string => Boolean(warning)) };
}

export function saveCase({ root }: Project, { file, yaml }: SavedCase): void {
  writeIfLoadable(root, file, yaml, parseCases);
}

async function originOfCommit(root: string, id: string, check: Check): Promise<Origin> {
  const [commit] = await listCommits(root, `${id}^!`);
  if (!commit || commit.isRoot)
    throw new UserError('This commit has no parent for a trial to start from.', 'Name another one.');
  const request = requestFrom(commit) ?? `Make this change: ${commit.subject}`;
  const needsCommit = conditionsOf(check).some((condition) => condition.in === 'commits');
  return { messages: [needsCommit ? `${request} ${ASK_TO_COMMIT}` : request], base: commit.parent, cwd: '' };
}

async function isOnBranch(root: string, commit: string): Promise<boolean> {
  return (await askCheckout(root, ['rev-list', '-1', commit, '--not', 'HEAD', '--'])).length === 0;
}
