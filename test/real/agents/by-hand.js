// Uses a CLI as a person would, in the checkout and with a lasting HOME: one conversation, a fork of it, and a resume.
// Given prompts, it plays those as the turns of one conversation instead.
import { execa } from 'execa';

const CALLS = {
  claude: {
    call: (...args) => ['claude', '--print', '--output-format=json', '--allowedTools=Bash,Write', ...args],
    idIn: /"session_id":"(.+?)"/,
    fork: (id) => ['--resume', id, '--fork-session'],
    resume: (id) => ['--resume', id],
  },
  codex: {
    call: (...args) => [
      ...['codex', '-c', `openai_base_url="${process.env.OPENAI_BASE_URL}"`, '-c', 'analytics.enabled=false'],
      ...['exec', '--json', '--dangerously-bypass-approvals-and-sandbox', ...args, '-'],
    ],
    idIn: /"thread_id":"(.+?)"/,
    fork: (id) => ['fork', id],
    resume: (id) => ['resume', id],
  },
  copilot: { call: () => ['copilot', '--output-format=json', '--allow-all-tools', '--disable-builtin-mcps'] },
  gemini: { call: () => ['gemini', '--output-format=json', '--approval-mode=yolo'] },
};

const { call, idIn, fork, resume } = CALLS[process.argv[2]];
const env = {
  ...{ CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', CODEX_API_KEY: process.env.OPENAI_API_KEY },
  ...{ COPILOT_OFFLINE: 'true', COPILOT_AUTO_UPDATE: 'false', GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: 'true' },
  ...{ GEMINI_CLI_TRUST_WORKSPACE: 'true', METADATA_SERVER_DETECTION: 'none' },
};
const say = (input, [program, ...args]) => execa(program, args, { input, env });

const [first = 'Begin.', ...later] = process.argv.slice(3);
const { stdout } = await say(first, call());
const id = idIn?.exec(stdout)[1];
if (!process.argv[3]) await say('Branch off.', call(...fork(id)));
for (const prompt of process.argv[3] ? later : ['Carry on.']) await say(prompt, call(...resume(id)));
