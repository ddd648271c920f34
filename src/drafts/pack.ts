import { onOwnAnswer } from './own-answer.js';
import { changePrompts, questionLabel, questionPrompts, type Request } from './prompts.js';
import type { Language } from './languages.js';
import type { RuleDraft } from './types.js';

const MOST_QUESTIONS = 15;
/** A longer prompt makes a longer trial, and no longer reads like a person's. */
const MOST_REQUESTS = 8;
const AT_ODDS: [Request, Request][] = [
  ['japanese', 'chinese'],
  ['yaml', 'library'],
  ['title', 'description'],
];

export interface DraftedCase {
  name: string;
  description: string;
  cwd?: string;
  prompts: string[];
  drafts: RuleDraft[];
}

/** Calls are the cost, so each draft joins the first case whose work exercises it too. */
export function packCases(drafts: readonly RuleDraft[]): DraftedCase[] {
  const groups: RuleDraft[][] = [];
  // A judge costs one more call for each case that has one, so its checks are placed first, together.
  for (const draft of [...drafts.filter(isJudged), ...drafts.filter((one) => !isJudged(one))]) {
    const group =
      groups.find((members) => members.some(({ work, cwd }) => work === draft.work && cwd === draft.cwd)) ??
      groups.find((members) => canShare([...members, draft]));
    if (group) group.push(draft);
    else groups.push([draft]);
  }
  return groups.map(caseOf);
}

function isJudged({ check }: RuleDraft): boolean {
  return typeof check.must_not === 'object' && 'judge' in check.must_not;
}

function canShare(drafts: RuleDraft[]): boolean {
  const [first, last] = [drafts[0]!, drafts.at(-1)!];
  if (first.work.kind !== last.work.kind || first.cwd !== last.cwd || first.target !== last.target) return false;
  if (last.work.kind === 'own') return false;
  if (last.work.kind === 'question') {
    // The answer to one question must not pass the check of another, nor may a question hold another's answer.
    const givesAway = ({ work }: RuleDraft, other: RuleDraft): boolean =>
      work.kind === 'question' &&
      other.work.kind === 'question' &&
      work.answer.test(`${other.work.purpose}\n${other.check.examples?.pass[0]}`);
    return (
      new Set(drafts.map(({ work }) => work)).size <= MOST_QUESTIONS &&
      drafts.slice(0, -1).every((other) => !givesAway(other, last) && !givesAway(last, other))
    );
  }
  const { needs, spoiledBy, languages } = demandsOf(drafts);
  const isAtOdds = AT_ODDS.some((pair) => pair.every((request) => needs.has(request)));
  return (
    languages.size <= 1 && needs.size <= MOST_REQUESTS && !isAtOdds && !spoiledBy.some((request) => needs.has(request))
  );
}

function demandsOf(drafts: RuleDraft[]): { needs: Set<Request>; spoiledBy: Request[]; languages: Set<Language> } {
  const changes = drafts.flatMap(({ work }) => (work.kind === 'change' ? [work] : []));
  return {
    needs: new Set(changes.flatMap(({ needs }) => needs ?? [])),
    spoiledBy: changes.flatMap(({ spoiledBy }) => spoiledBy ?? []),
    languages: new Set(changes.flatMap(({ language }) => language ?? [])),
  };
}

function caseOf(drafts: RuleDraft[]): DraftedCase {
  const { work, cwd, target } = drafts[0]!;
  const place = cwd?.split('/').at(-1) ?? '';
  if (work.kind === 'own')
    return { name: work.name, description: 'Drafted by an agent', cwd, prompts: work.prompts, drafts };
  if (work.kind === 'question') {
    const purposes = drafts.flatMap((draft) => (draft.work.kind === 'question' ? [draft.work.purpose] : []));
    const asked = [...new Set(purposes)];
    const labelled = (draft: RuleDraft, at: number): RuleDraft => ({
      ...draft,
      check: onOwnAnswer(draft.check, questionLabel(asked.indexOf(purposes[at]!))),
    });
    return {
      name: `${place} questions`,
      description: 'Asks how things are done here',
      cwd,
      prompts: questionPrompts(asked),
      drafts: asked.length > 1 ? drafts.map(labelled) : drafts,
    };
  }
  const { needs, languages } = demandsOf(drafts);
  const prompts = changePrompts(needs, { language: [...languages][0], target });
  const commits = needs.has('commit');
  return {
    name: `${place} change${commits ? ' and commit' : ''}`,
    description: `Has a small function added${commits ? ' and committed' : ''}`,
    cwd,
    prompts,
    drafts,
  };
}
