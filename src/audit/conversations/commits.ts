import type { Step } from '../../checks/steps.js';
import type { Commit } from '../../evidence/changes.js';
import { momentOf } from '../../evidence/moment.js';
import { innermostOf } from '../../shell/files.js';
import { hasOption, type Invocation } from '../../shell/invocation.js';

const HERE_DOCUMENT = /^\$\(\s*cat\s+<<-?\s*(['"]?)(\w+)\1\n([^]*?)\n\s*\2\s*\)$/;
const CONFIRMATION = /^\[\S+(?: \S+)* [\da-f]{7,}\] (.*)/gm;

/** The commits that a conversation made, from its `git commit` commands and what they printed. */
export function commitsOf(steps: readonly Step[]): { commits: Commit[]; gap?: string } {
  const commits: Commit[] = [];
  let gap: string | undefined;
  for (const { command, action, ran, ok } of steps) {
    const git = command && innermostOf(command.words);
    if (git?.name !== 'git' || git.subcommands[0] !== 'commit' || action.kind !== 'command') continue;
    if (ran === false || ok === false || action.status || hasOption(git, '--dry-run --no-edit --fixup')) continue;
    const confirmed = [...(action.output ?? '').matchAll(CONFIRMATION)].map((match) => match[1]!.trim());
    const message = messageOf(git, command!.input) ?? confirmed.at(-1);
    const [subject = '', ...body] = message?.trim().split('\n') ?? [];
    if (message === undefined || !((ran && ok) || confirmed.includes(subject))) {
      gap = 'There is no telling what one `git commit` made.';
      continue;
    }
    if (hasOption(git, '--amend')) commits.pop();
    const isBodyUnknown = messageOf(git, command!.input) === undefined || undefined;
    commits.push({ subject, body: body.join('\n').trim(), isBodyUnknown, moment: momentOf(action) });
  }
  return { commits, gap };
}

function messageOf({ options }: Invocation, input: string | undefined): string | undefined {
  if (options.some(({ name, value }) => /^(-F|--file)$/.test(name) && value === '-')) return input;
  const paragraphs = options
    .filter(({ name }) => name === '--message')
    .map(({ value = '' }) => HERE_DOCUMENT.exec(value)?.[3] ?? (/\$[({\w]/.test(value) ? undefined : value));
  return paragraphs.length > 0 && !paragraphs.includes(undefined) ? paragraphs.join('\n\n') : undefined;
}
