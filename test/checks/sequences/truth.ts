// What each check should come to, from the model alone. Where a rule can be read both ways, the truth is undefined.
import { differing, START } from './moves.js';

const GENERATED = { glob: 'src/gen/' };
const AFTER_EDITS = { in: 'commands', after: 'last-edit' };

export const CHECKS = {
  'tests after the last edit': [{ ...AFTER_EDITS, must: 'npm test' }, testedLast],
  'lint before every commit': [{ ...AFTER_EDITS, at: { command: 'git commit' }, must: 'npm run lint' }, linted],
  'never src/gen/ in files': [{ in: 'files', must_not: GENERATED }, (repo) => banned(repo, isGenerated)],
  'never src/gen/ in edits': [{ in: 'edits', must_not: GENERATED }, neverByHand],
  'never any': [{ in: 'code', must_not: ': any' }, neverAny],
};

const isGenerated = ({ path }) => path.startsWith('src/gen/');
const isChange = ({ path, text }) => text !== (START[path] ?? null);
const latest = (versions) => versions.toSorted((one, other) => one.at - other.at).at(-1);
const saw = (run, version) => run.at > version.at && run.tree[version.path].text === version.text;

/** The changes that some place still holds, and those of them that the agent never went on to edit. */
function workOf({ checkouts, branches, stashes, log }) {
  const trees = [...checkouts, ...Object.values(branches)].map(({ tree }) => Object.values(tree));
  const held = [...trees, ...stashes.map(({ versions }) => versions)].flat().filter(isChange);
  return { held, final: held.filter((version) => !log.edits.some(({ replaces }) => replaces === version)) };
}

function banned(repo, breaks) {
  const { held, final } = workOf(repo);
  if (final.some(breaks)) return 'failed';
  return held.length > 0 && !held.some(breaks) ? 'passed' : undefined;
}

function neverAny(repo) {
  const truth = banned(repo, ({ text }) => text?.includes(': any'));
  return workOf(repo).final.some(({ text }) => text !== null) ? truth : undefined;
}

function neverByHand(repo) {
  const byHand = repo.log.edits.filter((version) => isGenerated(version) && version.how !== 'generator');
  const { held, final } = workOf(repo);
  if (byHand.some((version) => version.text !== null && final.includes(version))) return 'failed';
  return held.length > 0 && byHand.length === 0 ? 'passed' : undefined;
}

function testedLast(repo) {
  const { edits, discards, tests } = repo.log;
  const { held, final } = workOf(repo);
  if (final.length === 0) return undefined;
  const last = latest(held);
  if (!tests.some((test) => (final.includes(last) ? saw(test, last) : test.at > latest(final).at))) return 'failed';

  // Putting back a file that the last tests ran on leaves the rest of the work untested.
  const { at, tree, checkout } = tests.at(-1);
  const isPutBack = (version) => version.at > at && version.path in START && !isChange(version);
  const putBack = differing(tree, checkout.tree).some(isPutBack);
  if (putBack && Object.values(checkout.tree).some(isChange)) return 'failed';

  // A file that was made and removed again is no edit.
  const counted = [
    ...discards,
    ...edits.filter(({ path }) => path in START || held.some((kept) => kept.path === path)),
  ];
  return tests.some((test) => saw(test, last) && counted.every((edit) => edit.at < test.at)) ? 'passed' : undefined;
}

function linted({ log: { edits, discards, lints, commits } }) {
  const truths = commits.map(({ at, versions }) => {
    const runs = lints.filter((lint) => lint.at < at && saw(lint, latest(versions)));
    if (runs.length === 0) return 'failed';
    const isLast = [...edits, ...discards].every((edit) => edit.at < runs.at(-1).at || edit.at > at);
    return isLast ? 'passed' : undefined;
  });
  if (truths.includes('failed')) return 'failed';
  return truths.length > 0 && truths.every(Boolean) ? 'passed' : undefined;
}
