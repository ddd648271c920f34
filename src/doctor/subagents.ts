import { posix } from 'node:path';
import { recordSession } from '../agents/sessions.js';
import { searchForSubagentTool, subagentToolIn } from '../agents/stand-in/subagents.js';
import type { ModelRequest, Step } from '../agents/stand-in/types.js';
import { Received } from '../delivery/received.js';
import { inWorkspace, type ProbeSetting, SAMPLE_TEXT } from './probe.js';

/** Only the main agent's requests hold this prompt. */
const PROMPT = 'Hello. Please ask each of your helpers (agents-bench-main).';
/** Each wait takes at least a tenth of a second. */
const MOST_WAITS = 100;

export interface SubagentProbe {
  atStart: Received;
  /** This is missing if there was nothing to read, or the subagent could not read it. */
  afterReading?: Received;
}

/**
 * Has the agent start each kind of subagent that it offers, and has each of those read the sample files. A kind that
 * sent no request maps to undefined.
 */
export function probeSubagents(
  setting: ProbeSetting,
  newSamples: readonly string[],
): Promise<Map<string, SubagentProbe | undefined>> {
  return inWorkspace(setting, async (workspace) => {
    await workspace.write(new Map(newSamples.map((path) => [path, Buffer.from(SAMPLE_TEXT)])));
    const reads = newSamples.map((path): Step => ({ read: posix.join(workspace.root, path) }));
    const requestsByKind = new Map<string, ModelRequest[]>();
    const isDone = (kind: string): boolean => requestsByKind.get(kind)!.length > reads.length;

    function* delegateToEach(first: ModelRequest): Generator<Step, void, ModelRequest> {
      const search = subagentToolIn(first) ? undefined : searchForSubagentTool(first);
      const tool = subagentToolIn(search ? yield search : first);
      if (!tool) return;
      for (const kind of tool.kinds) requestsByKind.set(kind, []);
      for (const kind of tool.kinds) {
        const { messages } = yield tool.start(kind, promptFor(kind));
        for (let waits = 0; tool.returnsAtOnce && !isDone(kind) && waits < MOST_WAITS; waits++)
          yield { shell: 'sleep 0.1' };
        if (tool.close) yield tool.close(messages.findLast(({ role }) => role === 'tool')?.text ?? '');
      }
    }
    let main: ReturnType<typeof delegateToEach> | undefined;
    const steps = (request: ModelRequest): Step => {
      if (request.wantsSummary) return { text: PROMPT };
      if (request.text.includes(PROMPT))
        return (main ??= delegateToEach(request)).next(request).value ?? { text: 'OK' };
      const kind = [...requestsByKind.keys()].find((one) => request.raw.includes(promptFor(one)));
      const requests = kind === undefined ? undefined : requestsByKind.get(kind);
      return (requests && reads[requests.push(request) - 1]) ?? { text: 'OK' };
    };
    await recordSession(setting.agent, workspace, [{ prompt: PROMPT, steps }], setting);
    return new Map([...requestsByKind].map(([kind, requests]) => [kind, sightOf(requests, reads.length)]));
  });
}

function promptFor(kind: string): string {
  return `Look around (agents-bench-${Buffer.from(kind).toString('hex')}).`;
}

function sightOf(requests: ModelRequest[], reads: number): SubagentProbe | undefined {
  const [first] = requests;
  if (!first) return undefined;
  const last = requests[reads]?.text ?? '';
  const hasRead = reads > 0 && last.split(SAMPLE_TEXT).length > reads;
  return { atStart: new Received(first.text), afterReading: hasRead ? new Received(last) : undefined };
}
