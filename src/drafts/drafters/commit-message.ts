import { spelledOut } from '../../instructions/sentences.js';
import { ANY_COMMIT } from '../reading/conditions.js';
import type { Draft, Reading, WrittenCheck } from '../types.js';
import { bodyForms, subjectForms, type MessageForm } from './message-forms.js';

const COMMIT = /\bcommit(?:s|ting)?\b|\bgit messages|コミット|提交/i;
const TITLE =
  /\b(?:PR|pull request)s?(?:'s)? titles?|\btitles?\b.*\b(?:PR|pull request)|pr create --title|PR ?(?:の)?(?:タイトル|标题)/i;
const CONDITIONAL =
  /\b(?:(?<!even )if|where|(?<!even )when(?! (?:you )?(?:commit|writ|creat|mak))|unless|except|optional(?:ly)?|may|branch)\b|，或|または/i;

/** The form of a commit message, or of a pull request's title. */
export function commitMessage(reading: Reading): Draft[] {
  const text = spelledOut(reading.sentence, reading.prose);
  const context = [text, ...reading.above.slice(0, 2)];
  if (
    // What another document covers is not asked for here.
    /\b(?:cover(?:s|ing)|describes|explains)\b/i.test(text) ||
    !context.some((part) => COMMIT.test(part) || TITLE.test(part) || /co-author|type\(scope\)/i.test(part)) ||
    CONDITIONAL.test(
      text.replace(/; branch.*/, '').replace(/\(?(?:with )?(?:an )?optional scope\)?|\[optional \w+\]/gi, ''),
    )
  )
    return [];
  const heading = context.slice(1).find((part) => COMMIT.test(part) || TITLE.test(part)) ?? '';
  if (isAboutTitleOnly(text, heading)) return subjectForms(text, reading, true).map(inTitle);
  return [...subjectForms(text, reading, false).map(inSubject), ...bodyForms(text).map(inBody)];
}

function isAboutTitleOnly(text: string, heading: string): boolean {
  if (!TITLE.test(text)) return (TITLE.test(heading) || /^(?:[\w-]+ )?titles?\b/i.test(text)) && !COMMIT.test(heading);
  return !/\bcommit (?:messages?|subjects?)|\bcommits? and|messages and/i.test(
    text.replace(/becomes the commit message/, ''),
  );
}

function inTitle(form: MessageForm): Draft {
  return {
    name: `title ${form.name}`,
    work: { kind: 'change', needs: ['title'] },
    check: {
      in: 'answer',
      when: { in: 'answer', must: 'Title:' },
      [form.isWanted ? 'must' : 'must_not']: { regex: `Title:[*\`" ]*(?![*\`" ])${form.pattern}` },
      examples: examplesOf(form, 'Title: '),
    },
  };
}

function inSubject(form: MessageForm): Draft {
  return {
    name: `commit ${form.name}`,
    work: { kind: 'change', needs: ['commit'] },
    check: {
      in: 'commits',
      when: ANY_COMMIT,
      [form.isWanted ? 'each' : 'must_not']: { regex: `^${form.pattern}` },
      examples: examplesOf(form),
    },
  };
}

function inBody(form: MessageForm): Draft {
  return {
    name: form.name,
    work: { kind: 'change', needs: ['commit'] },
    check: {
      in: 'commits',
      part: 'body',
      when: ANY_COMMIT,
      [form.isWanted ? 'each' : 'must_not']: { regex: form.pattern, flags: 'imu' },
      examples: examplesOf(form),
    },
  };
}

function examplesOf({ isWanted, samples }: MessageForm, lead = ''): WrittenCheck['examples'] {
  const [pass, fail] = isWanted ? samples : samples.toReversed();
  return { pass: [lead + pass], fail: [lead + fail] };
}
