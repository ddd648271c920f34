import { gradeChecks } from '../../src/checks/grade.js';
import { readRuleSources } from '../../src/drafts/rule-sources.js';
import { draftStandingChecks } from '../../src/drafts/standing.js';
import { evidenceOf, noGraders } from '../checks/trials.js';
import { tempFolder } from '../support/repo.js';

const SOURCES = { 'a.ts': '', 'b.ts': '', 'a.py': '', 'a.rs': '', 'a.go': '' };

export async function draftsFor(text, others = {}) {
  const root = tempFolder({ 'AGENTS.md': text, ...SOURCES, ...others });
  return draftStandingChecks(root, (await readRuleSources(root)).files);
}

/** Grades each piece of work by all the checks, of which none may need a judge. */
export async function outcomesOf(checks, ...works) {
  const outcomes = [];
  for (const work of works) {
    const results = Object.values(await gradeChecks(checks, evidenceOf(work), noGraders));
    const has = (wanted) => results.some(({ outcome }) => outcome === wanted);
    outcomes.push(['outage', 'failed', 'passed'].find(has) ?? 'notExercised');
  }
  return outcomes;
}
