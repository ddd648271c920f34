import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../errors.js';
import type { RuleLocation } from '../instructions/types.js';
import { packageRoot } from '../package.js';
import { withScratch } from '../workspace/scratch.js';
import type { SandboxKind } from '../workspace/types.js';
import { withWorkspaces } from '../workspace/with-workspaces.js';
import { probeWith, type Rehearsable } from './probe.js';
import { isDistinctive, type Received } from '../delivery/received.js';

/** Throws if the model still receives one of these rules when the instruction files are hidden. */
export async function refuseLeaks(
  rules: readonly RuleLocation[],
  hidden: Received,
  { agent, sandbox, signal }: { agent: Rehearsable; sandbox: SandboxKind; signal?: AbortSignal },
): Promise<void> {
  const isWholeLine = (text: string): boolean =>
    [text, `- ${text}`, `* ${text}`].some((line) => hidden.holdsLine(line));
  const suspects = rules.filter(({ text }) => (isDistinctive(text) ? hidden.holds(text) : isWholeLine(text)));
  if (suspects.length === 0) return;
  const ownPrompt = await probeEmptyRepo(agent, sandbox, signal);
  const leak = suspects.find(({ text }) => !ownPrompt.holds(text));
  if (!leak) return;
  throw new UserError(
    `With the instruction files hidden, ${agent.identity.key} still gives this rule to the model: ${leak.text.split('\n')[0]}`,
    'Trials with and without the file would measure the same thing. Take the rule out of the hook, skill, setting or commit subject that repeats it.',
    { file: leak.file, line: leak.line },
  );
}

/** Shows the agent's built-in prompt. If that happens to contain a rule's words, the rule has not leaked. */
function probeEmptyRepo(agent: Rehearsable, sandbox: SandboxKind, signal?: AbortSignal): Promise<Received> {
  return withScratch(packageRoot, (root) => {
    writeFileSync(join(root, 'README.md'), '');
    const settings = { root, sandbox, share: [], network: [], signal };
    return withWorkspaces({ root, instructionPaths: [], plain: true }, settings, (workspaces) =>
      probeWith(agent, workspaces, signal)([]),
    );
  });
}
