import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { messageOf } from '../../errors.js';
import { clip } from '../../text/clip.js';
import { report } from './events.js';

const COMMAND_TIMEOUT_MS = 120_000;
const LAST_OUTPUT_MS = 200;
const LONGEST_FILE = 20_000;
const LONGEST_OUTPUT = 2000;

export const stepSchema = z.union([
  z.object({ tool: z.literal('read'), path: z.string() }),
  z.object({ tool: z.literal('write'), path: z.string(), content: z.string() }),
  z.object({ tool: z.literal('run'), command: z.string() }),
  z.object({ tool: z.literal('answer'), text: z.string() }),
]);

export type Step = z.infer<typeof stepSchema>;
type ToolCall = Exclude<Step, { tool: 'answer' }>;

export const TOOL_GUIDE = `Each of your replies is one JSON object that uses one tool:
{"tool":"read","path":"FILE"} shows a file.
{"tool":"write","path":"FILE","content":"TEXT"} creates or replaces a file.
{"tool":"run","command":"COMMAND"} runs a shell command.
{"tool":"answer","text":"TEXT"} gives the user your final answer.`;

/** Returns what the model is told. A failure is the model's to deal with. */
export async function useTool(call: ToolCall): Promise<string> {
  try {
    if (call.tool === 'run') return await run(call.command);
    return call.tool === 'read' ? read(call.path) : write(call.path, call.content);
  } catch (error) {
    report({ tool: call.tool });
    return `That failed: ${messageOf(error)}`;
  }
}

function read(path: string): string {
  const text = readFileSync(path, 'utf8');
  report({ read: path });
  return `${path} holds:\n${clip(text, LONGEST_FILE)}`;
}

function write(path: string, content: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  report({ edit: path });
  return `Wrote ${path}.`;
}

async function run(command: string): Promise<string> {
  const shell = spawn('bash', ['-c', command], {
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, GIT_EDITOR: 'true' },
    timeout: COMMAND_TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  let output = '';
  // A server that the command leaves in the background keeps the pipes open, and must not hold the agent up.
  for (const pipe of [shell.stdout, shell.stderr] as Socket[]) {
    pipe.unref().setEncoding('utf8');
    pipe.on('data', (text: string) => {
      if (output.length <= LONGEST_OUTPUT) output += text;
    });
  }
  const closed = new Promise((resolve) => shell.once('close', resolve));
  const [code] = (await once(shell, 'exit')) as [number | null];
  await Promise.race([closed, sleep(LAST_OUTPUT_MS)]);
  report({ command, exit: code });
  const ending = code === null ? 'The command was stopped.' : `The command exited with ${code}.`;
  return `${ending}\n${clip(output, LONGEST_OUTPUT)}`;
}
