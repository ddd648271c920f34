import { askCheckout, fieldsOf } from '../../checkout.js';
import { UserError } from '../../errors.js';
import { agentOf, isBot } from './authors.js';

export interface LoggedCommit {
  id: string;
  /** It was written at this time, in milliseconds since 1970. */
  time: number;
  /** This is empty for a root. */
  parent: string;
  subject: string;
  body: string;
  agent?: string;
  isByBot: boolean;
  /** It has no parent here. In a shallow clone, its diff is then the whole repo. */
  isRoot: boolean;
}

/** Lists the commits of a range, or the last so many, without merges and with the latest first. */
export async function listCommits(root: string, range: string | undefined, since?: number): Promise<LoggedCommit[]> {
  const isCount = range !== undefined && /^\d{1,6}$/.test(range);
  const limits = [
    ...(isCount ? [`--max-count=${range}`] : []),
    ...(since === undefined ? [] : [`--since=${new Date(Math.max(since, 0)).toISOString()}`]),
  ];
  // A repo may have no commit yet.
  const revisions = range === undefined || isCount ? ['--ignore-missing', 'HEAD'] : ['--end-of-options', range];
  const format = ['-z', '--no-show-signature', '--encoding=UTF-8', '--format=%H%n%P%n%at%n%an <%ae>%n%s%n%b'];
  const output = await askCheckout(root, ['log', '--no-merges', ...format, ...limits, ...revisions, '--']).catch(
    (error: unknown) => {
      if (range === undefined || isCount) throw error;
      throw new UserError(
        `git knows no commits by the name "${range}".`,
        'Give a number, such as 200, or a range, such as main..HEAD. In a shallow clone, fetch the history first.',
      );
    },
  );
  return fieldsOf(output).map((entry) => {
    const [id = '', parent = '', seconds, author = '', subject = '', ...lines] = entry.split('\n');
    const body = lines.join('\n');
    const agent = agentOf(author, body);
    return {
      id,
      parent,
      time: 1000 * Number(seconds),
      // GitHub adds the number of the pull request to the subject that the author wrote.
      subject: subject.replace(/( \(#\d+\))+$/, ''),
      body,
      agent,
      isByBot: !agent && isBot(author),
      isRoot: parent === '',
    };
  });
}

export async function mergeBaseOf(root: string, base: string): Promise<string> {
  const found = await askCheckout(root, ['merge-base', '--end-of-options', base, 'HEAD']).catch(() => {
    throw new UserError(
      `"${base}" is no revision that shares a history with HEAD.`,
      'Name a branch, such as main or origin/main. In a shallow clone, fetch the history first.',
    );
  });
  return found.toString().trim();
}
