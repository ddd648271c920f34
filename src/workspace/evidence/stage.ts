import { copyFileSync, utimesSync, writeFileSync } from 'node:fs';
import { ignorePatternOf } from '../../text/escape.js';
import { ensureFolder } from '../files/remove.js';
import type { Script } from '../container.js';
import { type Checkout, isInGitFolder } from './checkouts.js';
import type { Inspector, StartPoint } from './inspector.js';
import { unstorable } from './metadata.js';

/**
 * A placeholder entry in each nested repo makes git look inside it. Vanished paths leave the index first, because a
 * disk that ignores case would otherwise keep a renamed file under its old name.
 */
const STAGE = `
if [ -n "$UNSTORABLE" ]; then xargs -0 rm -rf -- <"$UNSTORABLE" || exit; fi
stage() {
  if [ -n "$VANISHED" ]; then own update-index -z --force-remove --stdin <"$VANISHED" || return; fi
  if [ -n "$NESTED" ]; then own update-index -z --add --replace --index-info <"$NESTED" || return; fi
  own -c core.excludesFile="$INNER" add --all
}
`;

const EMPTY_BLOB = 'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391';
const DAY_SECONDS = 86_400;

export function resetIndex(inspector: Inspector, start: StartPoint): void {
  const index = inspector.controlFile('index');
  ensureFolder(inspector.container.control);
  copyFileSync(start.index, index);
  // With an index dated in the future, git trusts its times and does not read every file again. `MetadataRepairer`
  // makes that safe.
  const tomorrow = Date.now() / 1000 + DAY_SECONDS;
  utimesSync(index, tomorrow, tomorrow);
}

/** Defines the shell function `stage` for a script. It updates the harness's index from the checkout's files. */
export function withStage(inspector: Inspector, { touched, inner }: Checkout, script: Script): Script {
  const inTree = [...touched.keys()].filter((path) => !isInGitFolder(path));
  const nested = inTree.filter((path) => path.endsWith('/.git'));
  const innerFile = inner.length > 0 ? inspector.controlFile('inner') : '/dev/null';
  if (inner.length > 0) writeFileSync(innerFile, inner.map((path) => `${ignorePatternOf(path)}\n`).join(''));
  const env = {
    UNSTORABLE: inspector.listFile('unstorable', unstorable(touched)),
    VANISHED: inspector.listFile(
      'vanished',
      inTree.filter((path) => touched.get(path) === null),
    ),
    NESTED: inspector.listFile(
      'nested',
      nested.map((path) => `100644 ${EMPTY_BLOB}\t${path}-placeholder`),
    ),
    INNER: innerFile,
  };
  return { ...script, source: STAGE + script.source, env: { ...script.env, ...env } };
}
