import { posix } from 'node:path';
import { spelledOut } from '../../instructions/sentences.js';
import type { Skill } from '../../instructions/skills.js';
import type { Context } from '../context.js';
import { globOf } from '../facts.js';
import { changed } from '../scope.js';
import { EXCEPTION, SPECIAL_OCCASION } from '../tables/words.js';
import type { Draft, DraftedRule } from '../types.js';
import type { WrittenCheck, WrittenWhen } from '../written-check.js';

type SkillDraft = { kind: DraftedRule['kind']; draft: Draft };

const LONGEST_RULE = 400;
const USE =
  '(?:(?:you|always|must|first) )*(?:use|load|invoke|run|follow|read|consult) (?:the )?(?<said>(?:skill )?(?<name>\\S+)(?: skill)?)(?: first)?';
const OCCASION = '(?<occasion>(?:when(?:ever)?|before|for|to|if) .+)';
const FORMS = [`${USE},? ${OCCASION}`, `${OCCASION}[,:] ${USE}`].map((form) => new RegExp(`^${form}$`, 'i'));
/** The sentence goes on to ask for more than the skill. */
const GOES_ON = /[;—(]| - |\b(?:and|then|not|never|instead)\b/i;

const CHANGING = '\\w+ (?:you )?(?:any |all )?(?:(?:mak\\w+ (?:any )?)?chang|edit|touch|modif|work|writ)\\w*';
const ANY_CHANGE = new RegExp(`^${CHANGING}(?: (?:any )?(?:code|files?)| anything)?$`, 'i');
const CHANGE_IN = new RegExp(`^${CHANGING}(?: (?:on|to|any|anything|files?|code|in|under|inside))* (\\S+)$`, 'i');
const COMMITTING = /^\w+ (?:you |each |every |any )?commit(?:s|ting)?$/i;

/**
 * Drafts the check for a rule that only says when to use one of the repo's skills. Whether the skill was loaded is
 * always seen. Where no pattern can tell the occasion, a judge tells that alone.
 */
export function skillCheck(context: Context): SkillDraft | undefined {
  const { rule, frames, exceptions, scope, facts } = context;
  const isLimited =
    exceptions.length > 0 || frames.some((frame) => SPECIAL_OCCASION.test(frame) || EXCEPTION.test(frame));
  if (isLimited || scope.isOptional || rule.setting === 'forbidden' || rule.setting === 'ask-first') return undefined;
  if (rule.sentences.length !== 1 || rule.text.length > LONGEST_RULE) return undefined;
  const text = spelledOut(rule.sentences[0]!).replace(/`|[.!]$/g, '');
  const { said = '', name = '', occasion = '' } = FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  // A bare word may be a program that has the name of a skill.
  const skill = /skill|^[/$]/i.test(said) ? facts.skills.find((one) => isNamed(one, name)) : undefined;
  if (!skill || skill.manual || EXCEPTION.test(occasion) || GOES_ON.test(occasion)) return undefined;

  const names = namesOf(skill);
  const loaded: WrittenCheck = { in: 'skills', must: names.length > 1 ? { any: names } : skill.name };
  const drafted = (kind: DraftedRule['kind'], check: WrittenCheck): SkillDraft => ({
    kind,
    draft: { name: `${skill.name} skill`, check },
  });
  if (COMMITTING.test(occasion)) return drafted('watched', { ...loaded, at: { command: 'git commit' } });
  const before = /^before/i.test(occasion) ? 'first-edit' : undefined;
  if (ANY_CHANGE.test(occasion)) return drafted('watched', { ...loaded, before, when: changed() });

  const path = CHANGE_IN.exec(occasion)?.[1];
  const glob = path && /[/.*]/.test(path) ? globOf(path, scope.folder, facts.repo) : undefined;
  const judge = `A rule of the project holds "${occasion}". Does it clearly apply to what the agent did?`;
  const arose: WrittenWhen = glob ? changed([glob]) : { in: 'files', must: { judge } };
  // A skill that was loaded after the first edit may still have come in time, so that neither passes nor fails.
  const isClear: WrittenWhen = {
    any: [
      { ...loaded, before },
      { in: 'skills', must_not: loaded.must },
    ],
  };
  return drafted(glob ? 'watched' : 'judged', { ...loaded, when: before ? { all: [arose, isClear] } : arose });
}

/** "The ADR skill" may be called `adr` or `adr-skill`. */
export function isNamed(skill: Skill, text: string): boolean {
  const said = text.replace(/^(?:\$|\.?\/)/, '').toLowerCase();
  return [...namesOf(skill), ...skill.foundAt].some((name) => [said, `${said}-skill`].includes(name.toLowerCase()));
}

/** A tool loads a skill by its name, and a read of its file shows the name of its folder. */
function namesOf({ name, foundAt }: Skill): string[] {
  return [...new Set([name, ...foundAt.map((path) => posix.basename(posix.dirname(path)))])];
}
