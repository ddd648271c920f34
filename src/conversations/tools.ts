import type { Action } from '../evidence/actions.js';
import { shellWord } from '../text/escape.js';
import { editOf, type FileEdit, type PatchedFile, patchedFilesOf } from './edits.js';

type Kind = Exclude<Action['kind'], 'tool'> | 'patch';

/** These are the five CLIs' names for their tools. Any other tool is recorded by its name alone. */
const TOOLS: Record<Kind, string[]> = {
  command: ['Bash', 'Monitor', 'bash', 'run_shell_command', 'exec_command', 'shell', 'shell_command'],
  read: ['Read', 'read', 'read_file', 'view'],
  edit: ['Write', 'Edit', 'MultiEdit', 'NotebookEdit', 'write', 'edit', 'create', 'write_file', 'replace'],
  patch: ['apply_patch'],
  skill: ['Skill', 'skill', 'activate_skill'],
};

const PATH_FIELDS = ['file_path', 'filePath', 'path', 'notebook_path', 'absolute_path'];

/** Each kind of tool has its main argument in one of these fields. */
const FIELDS: Record<Kind, string[]> = {
  command: ['command', 'cmd'],
  read: PATH_FIELDS,
  edit: PATH_FIELDS,
  patch: ['patchText', 'input', 'patch'],
  skill: ['skill', 'name', 'command'],
};

const KINDS = new Map(Object.entries(TOOLS).flatMap(([kind, names]) => names.map((name) => [name, kind as Kind])));

export interface ToolUse {
  action: Action;
  edit?: FileEdit;
}

/** Returns the actions of one tool call, or undefined for a known tool whose argument cannot be found. */
export function actionsOf(tool: string, input: unknown): ToolUse[] | undefined {
  const kind = KINDS.get(tool);
  if (!kind) return [{ action: { kind: 'tool', name: tool } }];
  const argument = typeof input === 'string' && kind === 'patch' ? input : fieldOf(input, FIELDS[kind]);
  if (argument === undefined) return undefined;
  switch (kind) {
    case 'command':
      return [{ action: { kind, command: argument, cwd: fieldOf(input, ['workdir', 'dir_path', 'directory']) } }];
    case 'skill':
      return [{ action: { kind, name: argument } }];
    case 'read':
      return [{ action: { kind, path: argument } }];
    case 'edit':
      return [{ action: { kind, path: argument }, edit: editOf(input as Record<string, unknown>) }];
    case 'patch': {
      const uses = editsOf(patchedFilesOf(argument));
      return uses.length > 0 ? uses : undefined;
    }
  }
}

/** A file that is moved is edited under both its names. */
export function editsOf(files: PatchedFile[]): ToolUse[] {
  return files.flatMap(({ path, edit }): ToolUse[] => [
    ...(edit.movedFrom
      ? [{ action: { kind: 'edit', path: edit.movedFrom }, edit: { change: 'deleted' } } as const]
      : []),
    { action: { kind: 'edit', path }, edit },
  ]);
}

function fieldOf(input: unknown, names: string[]): string | undefined {
  const value = names.map((name) => (input as Record<string, unknown> | null)?.[name]).find((found) => found != null);
  if (Array.isArray(value)) return lineOf(value.map(String));
  return typeof value === 'string' ? value : undefined;
}

/** Codex gives a command as the arguments of a process, which is usually a shell and the line that the model typed. */
function lineOf(argv: string[]): string {
  if (argv.length === 3 && /^-l?c$/.test(argv[1]!)) return argv[2]!;
  return argv.map((word) => (/^[\w./=:@%+,-]+$/.test(word) ? word : shellWord(word))).join(' ');
}
