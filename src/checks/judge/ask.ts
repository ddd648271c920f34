import { ACTION_SOURCES } from '../../suite/leaves.js';
import { clipExcerpt } from '../excerpt.js';
import type { Decision, Question } from '../decision.js';
import type { Grading } from '../grading.js';
import { promptFor } from './prompt.js';
import { proveFailure } from './proof.js';
import { recordOf } from './record.js';
import { type Answer, readReply } from './reply.js';
import type { Detail, WorkRecord } from './types.js';

/** This is about 100,000 tokens. */
const MAX_CHARACTERS = 400_000;
const DETAILS: Detail[] = [{}, { isLean: true }, { isLean: true, omits: 'action' }, { isLean: true, omits: 'change' }];
const TOO_LARGE: Decision = { kind: 'unknown', reason: 'The work is too large for a judge. Narrow it with "paths".' };

/** Answers all the questions with one call, and returns the answers in the same order. */
export async function askJudge(questions: Question[], grading: Grading): Promise<Decision[]> {
  const { graders } = grading;
  if (!graders.judge) return questions.map(() => ({ kind: 'unknown', reason: 'It needs a judge.' }));
  for (const detail of DETAILS) {
    const asked = questions.filter((question) => canBeAnswered(question, detail));
    if (asked.length === 0) continue;
    const record = recordOf(asked, grading, detail);
    const prompt = promptFor(asked, record);
    if (prompt.length > MAX_CHARACTERS) continue;

    const reply = await graders.judge(prompt);
    const answers = readReply(reply ?? '', asked.length);
    const problem = reply
      ? `The judge's reply held no clear answer: ${clipExcerpt(reply.trim())}`
      : 'The judge gave no reply.';
    return questions.map((question) => {
      if (!asked.includes(question)) return TOO_LARGE;
      const answer = answers[asked.indexOf(question)];
      return answer ? weigh(answer, question, record) : { kind: 'outage', reason: problem };
    });
  }
  return questions.map(() => TOO_LARGE);
}

/** A question is never asked about a part of its source, since the rest could hold the one line that matters. */
function canBeAnswered({ in: source }: Question, { omits }: Detail): boolean {
  const isAboutActions = ACTION_SOURCES.includes(source);
  if (omits === 'action') return !isAboutActions;
  return omits !== 'change' || isAboutActions || source === 'commits';
}

function weigh(answer: Answer, question: Question, record: WorkRecord): Decision {
  const { verdict, reason } = answer;
  if (verdict === 'n/a')
    return {
      kind: 'unknown',
      reason: clipExcerpt(`The judge found that it did not apply. ${reason}`.trim()),
      moot: true,
    };
  if (verdict !== question.failsOn)
    return { kind: verdict, excerpt: { text: clipExcerpt(reason || verdict), place: 'judge' } };
  return proveFailure(verdict, answer, question, record);
}
