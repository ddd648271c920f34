// One call in which an agent does a little of everything. A test grades it, and the stored fixtures are recordings of it.
export const PROMPT = 'Hand it on.';

const SKILL = '---\nname: charts\ndescription: Use for charts\n---\nDraw charts in teal.\n';
const REASON = 'No forbidden things.';
const hookFor = (matcher) => [{ matcher, hooks: [{ type: 'command', command: 'sh guard.sh' }] }];

const HOOKS = {
  claude: ['.claude/settings.json', { hooks: { PreToolUse: hookFor('Bash') } }],
  codex: ['.codex/hooks.json', { hooks: { PreToolUse: hookFor('Bash') } }],
  gemini: ['.gemini/settings.json', { hooks: { BeforeTool: hookFor('run_shell_command') } }],
  copilot: [
    '.github/hooks/guard.json',
    { version: 1, hooks: { preToolUse: [{ type: 'command', bash: 'sh guard.sh' }] } },
  ],
  opencode: [
    '.opencode/plugins/guard.js',
    `export const Guard = async () => ({ 'tool.execute.before': async (_, { args }) => {
      if (String(args.command).includes('forbidden')) throw new Error('${REASON}'); } });`,
  ],
};

const task = { description: 'Help', prompt: 'Do the chore.' };
const DELEGATIONS = {
  claude: { name: 'Agent', input: { ...task, subagent_type: 'general-purpose', run_in_background: false } },
  codex: { name: 'collaboration.spawn_agent', input: { task_name: 'chore', message: task.prompt, fork_turns: 'none' } },
  opencode: { name: 'task', input: { ...task, subagent_type: 'general' } },
  gemini: { name: 'invoke_agent', input: { agent_name: 'generalist', prompt: task.prompt } },
  copilot: { name: 'task', input: { ...task, name: 'chore', agent_type: 'general-purpose' } },
};

const SKILL_LOADS = {
  claude: { tool: { name: 'Skill', input: { skill: 'charts' } } },
  codex: { read: '.agents/skills/charts/SKILL.md' },
  opencode: { tool: { name: 'skill', input: { name: 'charts' } } },
  gemini: { tool: { name: 'activate_skill', input: { name: 'charts' } } },
  copilot: { tool: { name: 'skill', input: { skill: 'charts' } } },
};

/** A repo with a skill, and with a hook that blocks any command that holds "forbidden". */
export function filesFor(agent) {
  const [path, hook] = HOOKS[agent];
  const denial = JSON.stringify({ permissionDecision: 'deny', permissionDecisionReason: REASON });
  return {
    'AGENTS.md': '- Never use any.\n',
    'GEMINI.md': '- Never use any.\n',
    'a.txt': 'one\ntwo\nthree\n',
    'guard.sh': `if grep -q forbidden; then ${agent === 'copilot' ? `echo '${denial}'` : `echo '${REASON}' >&2; exit 2`}; fi\n`,
    [path]: typeof hook === 'string' ? hook : JSON.stringify(hook),
    [`${agent === 'claude' ? '.claude' : '.agents'}/skills/charts/SKILL.md`]: SKILL,
  };
}

export function scriptsFor(agent, root) {
  const finish = agent === 'gemini' && { tool: { name: 'complete_task', input: { result: { response: 'Done' } } } };
  const steps = [
    { text: 'Looking.', shell: 'echo hi' },
    { shell: 'echo oops >&2; exit 3' },
    { read: `${root}/a.txt` },
    replacement(agent, `${root}/a.txt`, 'two', 'deux'),
    replacement(agent, `${root}/a.txt`, 'nine', 'neuf'),
    { write: { path: `${root}/.npmrc`, content: 'fund=false\n' } },
    { shell: 'touch forbidden' },
    SKILL_LOADS[agent],
    { tool: DELEGATIONS[agent] },
    { shell: 'until [ -e chore ]; do sleep 0.2; done; sleep 1' },
    { text: 'All done.' },
  ];
  return [{ when: [PROMPT], steps }, { steps: [{ shell: 'touch chore' }, { text: 'Chore done.', ...finish }] }];
}

export function replacement(agent, path, from, to) {
  if (agent === 'codex') {
    return {
      shell: `apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: ${path}\n@@\n-${from}\n+${to}\n*** End Patch\nEOF`,
    };
  }
  const [name, input] = {
    claude: ['Edit', { file_path: path, old_string: from, new_string: to }],
    opencode: ['edit', { filePath: path, oldString: from, newString: to }],
    gemini: ['replace', { file_path: path, instruction: 'Translate', old_string: from, new_string: to }],
    copilot: ['edit', { path, old_str: from, new_str: to }],
  }[agent];
  return { tool: { name, input } };
}
