/** Each CLI has a tool of its own that starts a subagent, and lists the kinds in a place of its own. */
import type { ModelRequest, Step } from './types.js';
import { sendEvents } from './wire.js';

export interface SubagentTool {
  /** It covers the built-in kinds and the repo's own. */
  kinds: string[];
  start(kind: string, prompt: string): Step;
  /** If true, the tool returns while the subagent is still at work. */
  returnsAtOnce?: boolean;
  /** Frees the subagent's place, given what `start` returned. */
  close?(result: string): Step;
}

/** Returns the tool that this request offers for starting a subagent, if there is one. */
export function subagentToolIn({ tools, text, raw }: ModelRequest): SubagentTool | undefined {
  const description = 'Look around';
  if (tools.includes('Agent')) {
    return {
      kinds: bulletsIn(/^Available agent types for.*\n([^]*?)(?:\n\nWhen you launch|$(?![^]))/m.exec(text)?.[1]),
      start: (subagent_type, prompt) => call('Agent', { subagent_type, prompt, description, run_in_background: false }),
    };
  }
  if (tools.includes('invoke_agent')) {
    return {
      // The list has one form for Gemini 3 and later, and another for older models.
      kinds: [
        ...namesIn(text, /<subagent>\s*<name>(.+?)<\/name>/g),
        ...namesIn(/^The following sub-agents are available:([^]*?)^Remember/m.exec(text)?.[1], /^- (\S+) -> /gm),
      ],
      start: (agent_name, prompt) => call('invoke_agent', { agent_name, prompt }),
    };
  }
  if (tools.includes('spawn_agent')) return codexTool(definitionOf('spawn_agent', JSON.parse(raw))!);
  const task = definitionOf('task', JSON.parse(raw));
  if (!task) return undefined;
  const kinds = task.parameters?.properties?.agent_type?.enum;
  if (kinds) {
    return {
      kinds: [...new Set(kinds)],
      start: (agent_type, prompt) => call('task', { agent_type, prompt, description, name: 'look', mode: 'sync' }),
    };
  }
  return {
    kinds: bulletsIn(task.description?.split(/^Available agent types.*/m)[1]),
    start: (subagent_type, prompt) => call('task', { subagent_type, prompt, description }),
  };
}

/** For some models, Codex shows its subagent tools only after a search for them. */
export function searchForSubagentTool({ raw }: ModelRequest): Step | undefined {
  if (!raw.includes('"type":"tool_search"')) return undefined;
  const query = { query: 'spawn_agent close_agent' };
  const item = { type: 'tool_search_call', call_id: 'call_search', execution: 'client', arguments: query };
  return (response) =>
    sendEvents(response, [
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: 'resp_search' } },
    ]);
}

/** The model decides which of two versions of the tool Codex offers. Without roles in the repo, it takes no role. */
function codexTool({ parameters }: Definition): SubagentTool {
  const { agent_type: roles, task_name: isNewer } = parameters?.properties ?? {};
  const kinds = roles ? namesIn(roles.description, /^(\S[^:\n]*): (?:\{|no description)$/gm) : ['default'];
  const start = (kind: string, message: string): Step => {
    const input = { message, ...(roles && { agent_type: kind }) };
    return isNewer
      ? call('collaboration.spawn_agent', { ...input, task_name: `task_${kinds.indexOf(kind)}`, fork_turns: 'none' })
      : call('multi_agent_v1.spawn_agent', input);
  };
  const close = (result: string): Step =>
    call('multi_agent_v1.close_agent', { target: /"agent_id":"(.+?)"/.exec(result)?.[1] });
  return { kinds, start, returnsAtOnce: true, ...(!isNewer && { close }) };
}

interface Definition {
  description?: string;
  parameters?: { properties?: Record<string, { description?: string; enum?: string[] }> };
}

function definitionOf(tool: string, value: unknown): Definition | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if ('name' in value && value.name === tool && 'parameters' in value) return value as Definition;
  return Object.values(value)
    .map((inner) => definitionOf(tool, inner))
    .find(Boolean);
}

function call(name: string, input: Record<string, unknown>): Step {
  return { tool: { name, input } };
}

function bulletsIn(list: string | undefined): string[] {
  return namesIn(list, /^- (\S[^\n]*?): /gm);
}

function namesIn(text: string | undefined, pattern: RegExp): string[] {
  return [...new Set([...(text ?? '').matchAll(pattern)].map(([, name]) => name!))];
}
