/** The tests in test/real/agents/losses.test.ts apply these edits, and see the real CLI send the rule. */
import type { InstructionFile } from '../instructions/types.js';
import { shellWord } from '../text/escape.js';
import { groupBy } from '../text/group-by.js';
import { conditionKeyOf, fileScopeOf } from '../instructions/scope.js';
import type { ProbedLoss } from './types.js';

const CLAUDE_READERS = ['Explore', 'Plan'];

/** Describes the loss of a file's rules in these kinds of subagent, once for each edit that it takes to mend it. */
export function lossesInSubagents(cli: string, kinds: readonly string[], file: string): ProbedLoss[] {
  const groups = groupBy(kinds, (kind) => cli === 'claude' && CLAUDE_READERS.includes(kind));
  return [...groups.values()].map((group) => lossInSubagents(group, fixForSubagents(cli, group, file)));
}

export function lossInSubagents(subagents: string[], fix: string): ProbedLoss {
  const names = new Intl.ListFormat('en-GB').format(subagents);
  const reason = `The ${names} ${subagents.length > 1 ? 'subagents do' : 'subagent does'} not get the rule.`;
  return { when: 'subagent', reason, fix, subagents };
}

function fixForSubagents(cli: string, kinds: string[], file: string): string {
  if (cli === 'claude' && CLAUDE_READERS.includes(kinds[0]!)) {
    const files = kinds.map((kind) => `.claude/agents/${kind}.md`).join(' and ');
    const names = kinds.map((kind) => `\`name: ${kind}\``).join(' or ');
    return `Create ${files}, with ${names}, a \`description\` and \`disallowedTools: Edit, Write\` in the front matter. Such a file replaces the built-in subagent, and does get the rules.`;
  }
  if (cli === 'claude') return 'Define the subagent in .claude/agents/, with no `omitClaudeMd` in its front matter.';
  // This edit is untested, because no subagent of the other CLIs has been seen to lack the root file.
  if (cli !== 'copilot') return "Copy the rule into the subagent's own definition.";
  const bash = `node -p 'JSON.stringify({additionalContext:String(fs.readFileSync(process.argv[1]))})' ${shellWord(file)}`;
  const hooks = { version: 1, hooks: { subagentStart: [{ type: 'command', bash }] } };
  return `Save this hook as a .json file in .github/hooks/: \`${JSON.stringify(hooks)}\`.`;
}

/**
 * Tells how to have a file's rules loaded at the start, which also keeps them through a compaction. `loadedAtStart`
 * names a file that the agent does load then.
 */
export function fixForOnDemand(
  file: InstructionFile,
  files: readonly InstructionFile[],
  loadedAtStart: string | undefined,
): string {
  // Without `applyTo`, a file would no longer reach Copilot CLI's subagents. Without `globs`, Cursor would not load it.
  if (conditionKeyOf(file) === 'paths' && fileScopeOf(file, files).folder === '') {
    return `Remove \`paths\` from the front matter of ${file.path}, and say in the rule which files it is for.`;
  }
  return `Move the rule to ${loadedAtStart ?? "the agent's instruction file at the repo root"}, and say in it which files it is for.`;
}
