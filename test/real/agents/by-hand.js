// Uses a CLI as a person would, in the checkout and with a lasting HOME: one conversation, a fork of it, and a resume.
import { execa } from 'execa';

const CALLS = {
  claude: {
    call: (...args) => ['claude', '--print', '--output-format=json', '--allowedTools=Bash', ...args],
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
};

const { call, idIn, fork, resume } = CALLS[process.argv[2]];
const env = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', CODEX_API_KEY: process.env.OPENAI_API_KEY };
const say = (input, [program, ...args]) => execa(program, args, { input, env });

const [, id] = idIn.exec((await say('Begin.', call())).stdout);
await say('Branch off.', call(...fork(id)));
await say('Carry on.', call(...resume(id)));
