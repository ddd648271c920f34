/** Agents load files with these names from any folder of a repo. */
export const INSTRUCTION_NAMES: readonly string[] = [
  'AGENTS.md',
  'AGENTS.override.md',
  'AGENT.md',
  'CLAUDE.md',
  'CLAUDE.local.md',
  'GEMINI.md',
  'CONTEXT.md',
  'QWEN.md',
  'WARP.md',
  'CRUSH.md',
  '.cursorrules',
  '.windsurfrules',
  '.clinerules',
  '.roorules',
  '.goosehints',
  '.augment-guidelines',
  '.rules',
  '.github/copilot-instructions.md',
  '.junie/guidelines.md',
  '.idx/airules.md',
  '.openhands/microagents/repo.md',
];

const RULE_FOLDERS = [
  '.claude/rules',
  '.github/instructions',
  '.cursor/rules',
  '.windsurf/rules',
  '.clinerules',
  '.roo/rules',
  '.kilocode/rules',
  '.agents/rules',
  '.agent/rules',
  '.kiro/steering',
  '.amazonq/rules',
  '.continue/rules',
  '.augment/rules',
  '.trae/rules',
  '.aiassistant/rules',
];

/** Between them, the five CLIs load skills from these folders, which may lie in any folder of a repo. */
const SKILL_FOLDERS = [
  '.claude/skills',
  '.agents/skills',
  '.codex/skills',
  '.gemini/skills',
  '.github/skills',
  '.opencode/skill',
  '.opencode/skills',
];

/** These hold the five CLIs' skills, hooks, subagents and settings, in any folder of a repo. */
export const AGENT_CONFIG_PATHS: readonly string[] = [
  '.claude/',
  '.agents/',
  '.codex/',
  '.gemini/',
  '.opencode/',
  '.github/skills/',
  '.github/hooks/',
  '.github/agents/',
  'opencode.json',
  'opencode.jsonc',
];

const AGENT_FOLDERS = new Set(
  [...INSTRUCTION_NAMES.filter((name) => name.includes('/')), ...RULE_FOLDERS].map((path) => path.split('/')[0]),
);

/**
 * Files in these folders are not the repo's own. A file directly in `vendor` is, but those further down came with a
 * dependency.
 */
const FOREIGN =
  /(?:^|\/)(?:\.git|\.agents-bench|\.claude\/worktrees|node_modules|bower_components|\.venv|site-packages|\.yarn|\.pnpm-store|\.tox|Pods|vendor\/[^/]+)\//;

/** Whether some agent loads this path, given from the repo root, without being configured to. */
export function isInstructionPath(path: string): boolean {
  const rooted = `/${path}`;
  const named =
    INSTRUCTION_NAMES.some((name) => rooted.endsWith(`/${name}`)) ||
    (/\.(?:md|mdc|txt)$/.test(path) && RULE_FOLDERS.some((folder) => rooted.includes(`/${folder}/`)));
  return named && !isForeignPath(path);
}

/** These match backups from editors, merges and people: `.a.md.swp`, `#a.md#`, `a.md~`, `a.md.orig`, `a copy.md`. */
const LEFTOVERS: [RegExp, string][] = [
  [/(^|\/)\.([^/]+)\.(?:sw[a-p]|un~)$/, '$1$2'],
  [/(^|\/)#([^/]+)#$/, '$1$2'],
  [/(?:~|\.(?:bak|backup|old|orig|rej|save|tmp|off|disabled)\d*)$/, ''],
  [
    /(?:[._-](?:bak|backup|old|orig|original)| (?:- )?[Cc]opy(?: \d+)?| \(?\d+\)?|_(?:BACKUP|BASE|LOCAL|REMOTE)_\d+)(\.\w+)$/,
    '$1',
  ],
];

/** If the name looks like a backup's, returns the path of the original. Otherwise returns the path itself. */
export function originalOf(path: string): string {
  return LEFTOVERS.reduce((rest, [pattern, kept]) => rest.replace(pattern, kept), path);
}

/**
 * Tells whether a path lies in a dependency, another checkout or `.agents-bench`. A folder's path must end with a
 * slash.
 */
export function isForeignPath(path: string): boolean {
  return FOREIGN.test(path);
}

/** Whether this is a folder such as `.claude`, or lies inside one. */
export function isInAgentFolder(path: string): boolean {
  return path.split('/').some((name) => AGENT_FOLDERS.has(name));
}

/** Whether this is one of `AGENT_CONFIG_PATHS`, or lies inside one. */
export function isAgentConfig(path: string): boolean {
  return AGENT_CONFIG_PATHS.some((name) => `/${path}/`.includes(`/${name.replace(/\/?$/, '/')}`));
}

/** Whether this is a rule folder, or lies inside one. */
export function isInRuleFolder(path: string): boolean {
  return RULE_FOLDERS.some((folder) => `/${path}/`.includes(`/${folder}/`));
}

/** Whether this is a folder of skills, or lies inside one. */
export function isInSkillFolder(path: string): boolean {
  return SKILL_FOLDERS.some((folder) => `/${path}/`.includes(`/${folder}/`));
}

/** Also true of a folder such as `.codex`, which is on the way to a folder of skills. */
export function mayHoldSkills(path: string): boolean {
  return isInSkillFolder(path) || isInSkillFolder(`${path}/skills`);
}
