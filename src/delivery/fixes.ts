/** The tests in test/real/agents/losses.test.ts apply each of these edits, and see the real CLI send the rule. */
import type { InstructionFile } from '../instructions/types.js';
import { shellWord } from '../text/escape.js';
import { conditionKeyOf, fileScopeOf } from './scope.js';

const CLAUDE_READERS = ['Explore', 'Plan'];

/** Tells how to give a file's rules to a kind of subagent that starts without them. */
export function fixForSubagent(cli: string, subagent: string, file: string): string {
  if (cli === 'claude' && CLAUDE_READERS.includes(subagent)) {
    return (
      'Replace the built-in subagent: create .claude/agents/Explore.md (or Plan.md) with `name: Explore` (or `Plan`), ' +
      'a `description` and `disallowedTools: Edit, Write` in its front matter.'
    );
  }
  if (cli === 'claude') return 'Define the subagent in .claude/agents/, with no `omitClaudeMd` in its front matter.';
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
  const key = conditionKeyOf(file);
  if (key && fileScopeOf(file, files).folder === '') {
    return `Remove \`${key}\` from the front matter of ${file.path}, and say in the rule which files it is for.`;
  }
  return `Move the rule to ${loadedAtStart ?? "the agent's instruction file at the repo root"}, and say in it which files it is for.`;
}
