import type { Move, ToolCall } from './types.js';

/** Turns the move into calls to whichever fitting tools the CLI offers. */
export function toolCallsOf(move: Move, offered: string[]): ToolCall[] {
  return (move.together ?? [move]).flatMap((one) => toolCallOf(one, offered) ?? []);
}

function toolCallOf(move: Move, offered: string[]): ToolCall | undefined {
  if (move.tool) return move.tool;
  const calls = Object.entries(callsFor(move)).map(([name, input]) => ({ name, input }));
  return calls.find(({ name }) => offered.includes(name)) ?? calls[0];
}

export function addFilePatch({ path, content }: { path: string; content: string }): string {
  return `*** Begin Patch\n*** Add File: ${path}\n${content.replace(/\n$/, '').replace(/^/gm, '+')}\n*** End Patch\n`;
}

function callsFor({ shell, read, write }: Move): Record<string, ToolCall['input']> {
  if (shell !== undefined) {
    const input = { command: shell, description: 'Run a command' };
    return { Bash: input, bash: input, run_shell_command: input };
  }
  if (read !== undefined) {
    return {
      Read: { file_path: read },
      read_file: { file_path: read },
      read: { filePath: read },
      view: { path: read },
    };
  }
  if (!write) return {};
  const { path, content } = write;
  return {
    Write: { file_path: path, content },
    write_file: { file_path: path, content },
    write: { filePath: path, content },
    create: { path, file_text: content },
    apply_patch: { patchText: addFilePatch(write), input: addFilePatch(write) },
  };
}
