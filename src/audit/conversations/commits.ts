import type { Step } from '../../checks/steps.js';
import type { Commit } from '../../evidence/changes.js';
import { momentOf } from '../../evidence/moment.js';
import { innermostOf } from '../../shell/files.js';
import { hasOption, type Invocation } from '../../shell/invocation.js';

const HERE_DOCUMENT = /^\$\(\s*cat\s+<<-?\s*(['"]?)(\w+)\1\n([^]*?)\n\s*\2\s*\)$/;
const CONFIRMATION = /^\[\S+(?: \S+)* [\da-f]{7,}\] (.*)/gm;

const MOVES_TIP = /^(?:checkout|switch|merge|pull|revert|cherry-pick|am)$/;
const TRAILER_OPTIONS = '--signoff --trailer';

/** Lists the commits that a conversation left, from its git commands and what they printed. */
export function commitsOf(steps: readonly Step[]): { commits: Commit[]; gap?: string } {
  let commits: Commit[] = [];
  let gap: string | undefined;
  /** A reset can be counted back only while the list holds the branch's latest commits. */
  let isTipKnown = true;
  for (const { command, action, ran, ok } of steps) {
    const git = command && innermostOf(command.words);
    if (git?.name !== 'git' || action.kind !== 'command') continue;
    if (ran === false || ok === false || action.status || hasOption(git, '--dry-run')) continue;
    if (git.subcommands[0] !== 'commit') {
      if (MOVES_TIP.test(git.subcommands[0] ?? '')) isTipKnown = false;
      const back = commitsUndoneBy(git);
      if (back === 0) continue;
      const undone = isTipKnown ? back : undefined;
      if (undone === undefined || !ran) gap = `There is no telling what \`git ${git.subcommands[0]}\` left.`;
      commits = commits.slice(0, -(undone ?? Infinity));
      continue;
    }
    const addsTrailer = hasOption(git, TRAILER_OPTIONS);
    if (hasOption(git, '--no-edit --fixup')) {
      isTipKnown &&= hasOption(git, '--amend');
      if (addsTrailer && hasOption(git, '--amend') && commits.length > 0) commits.at(-1)!.isBodyUnknown = true;
      continue;
    }
    const confirmed = [...(action.output ?? '').matchAll(CONFIRMATION)].map((match) => match[1]!.trim());
    const typed = typedMessageOf(git, command!.input);
    const message = typed ?? confirmed.at(-1);
    const [subject = '', ...body] = message?.trim().split('\n') ?? [];
    if (message === undefined || !((ran && ok) || confirmed.includes(subject))) {
      gap = 'There is no telling what one `git commit` made.';
      continue;
    }
    if (hasOption(git, '--amend')) commits.pop();
    if (commits.length === 0) isTipKnown = true;
    const isBodyUnknown = typed === undefined || addsTrailer || undefined;
    commits.push({ subject, body: body.join('\n').trim(), isBodyUnknown, moment: momentOf(action) });
  }
  return { commits, gap };
}

/** Counts the latest commits that a command takes back. It returns undefined if any of them may be gone or reworded. */
function commitsUndoneBy(git: Invocation): number | undefined {
  const [verb, target] = [git.subcommands[0], git.operands[0]?.text ?? 'HEAD'];
  if (verb === 'rebase')
    return hasOption(git, '-i --interactive -x --exec --onto --autosquash --signoff') ? undefined : 0;
  if (verb !== 'reset' || git.operands.length > 1 || git.words.includes('--')) return 0;
  const [, back, count] = /^(?:HEAD|@)(?:(\^*|~+)|~(\d+))$/.exec(target) ?? [];
  if (back !== undefined || count) return back?.length ?? Number(count);
  // Without a mode, the operand may be a file to unstage instead of a commit.
  const isCommit = /^(?:[\da-f]{7,}$|(?:origin|upstream)\/|main$|master$|ORIG_HEAD)|[~^$]|@\{/.test(target);
  return isCommit || hasOption(git, '--soft --mixed --hard --keep --merge') ? undefined : 0;
}

function typedMessageOf({ options }: Invocation, input: string | undefined): string | undefined {
  if (options.some(({ name, value }) => /^(-F|--file)$/.test(name) && value === '-')) return input;
  const paragraphs = options
    .filter(({ name }) => name === '--message')
    .map(({ value = '' }) => HERE_DOCUMENT.exec(value)?.[3] ?? (/\$[({\w]/.test(value) ? undefined : value));
  return paragraphs.length > 0 && !paragraphs.includes(undefined) ? paragraphs.join('\n\n') : undefined;
}
