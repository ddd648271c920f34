import type { ShellCommand } from './command.js';

/**
 * A flow says which commands of a line run after the success or failure of others. `true` and `false` only give that
 * status.
 */
export type Flow =
  | boolean
  | { kind: 'command'; command?: ShellCommand }
  | { kind: 'chain'; flows: readonly Flow[]; operators: readonly ('&&' | '||' | ';')[] }
  | { kind: 'if'; test: Flow; then: Flow; otherwise: Flow }
  | { kind: 'subshell'; flow: Flow }
  | { kind: 'exit'; ok: boolean | undefined };

/** This stands for a test that may go either way, such as `[[ -f a ]]`. */
export const UNKNOWN: Flow = { kind: 'command' };

export function chain(flows: Flow[], operator: '&&' | '||' | ';'): Flow {
  return flows.length > 1
    ? { kind: 'chain', flows, operators: flows.slice(1).map(() => operator) }
    : (flows[0] ?? true);
}

/** The flows run one after another, and the last one gives the status. */
export function allOf(flows: Flow[]): Flow {
  return chain(flows, ';');
}

/** A fate says whether a command ran, and whether it succeeded. Undefined means unknown. */
export interface Fate {
  ran?: boolean;
  ok?: boolean;
}

export interface Observations {
  /** This says whether the whole line succeeded. */
  ok?: boolean;
  /** The line may have been ended, or still be running, at any command. */
  mayBeCut: boolean;
  known: Map<ShellCommand, Fate>;
}

/** A node holds a command and the nodes that follow its success and its failure. Edges always lead to a lower index. */
interface Node {
  command?: ShellCommand;
  edges: { to: number; ok?: boolean }[];
}

const [SUCCEEDED, FAILED, CUT] = [0, 1, 2];

/**
 * Returns what is true on every path through a line that agrees with the observations, or undefined if none agrees. The
 * line is treated as a graph, so the time is linear in its length.
 */
export function fatesIn(flow: Flow, observations: Observations): Map<ShellCommand, Fate> | undefined {
  const nodes: Node[] = [SUCCEEDED, FAILED, CUT].map(() => ({ edges: [] }));
  const start = build(nodes, flow, [SUCCEEDED, FAILED], [SUCCEEDED, FAILED]);
  const ends = observations.ok === undefined ? [SUCCEEDED, FAILED] : [observations.ok ? SUCCEEDED : FAILED];
  const required = constrain(nodes, observations);
  const live = prune(nodes, start, observations.mayBeCut ? [...ends, CUT] : ends);
  if (!live.has(start) || required.some((index) => !live.has(index))) return undefined;

  // A node is on every path unless an edge leads past it.
  const fates = new Map<ShellCommand, Fate>();
  let lowestReached = start;
  for (let index = nodes.length - 1; index > CUT; index--) {
    const { command, edges } = nodes[index]!;
    const statuses = new Set(edges.map(({ ok }) => ok));
    const fate = { ran: lowestReached >= index || undefined, ok: statuses.size === 1 ? edges[0]!.ok : undefined };
    if (command) fates.set(command, live.has(index) ? fate : { ran: false });
    if (live.has(index)) lowestReached = Math.min(lowestReached, ...edges.map(({ to }) => to));
  }
  return fates;
}

type Targets = [onSuccess: number, onFailure: number];

/** Adds the nodes of a flow, the last first, and returns the one at which it starts. */
function build(nodes: Node[], flow: Flow, next: Targets, onExit: Targets): number {
  if (typeof flow === 'boolean') return next[flow ? 0 : 1];
  switch (flow.kind) {
    case 'command':
      return nodes.push({ command: flow.command, edges: next.map((to, side) => ({ to, ok: side === 0 })) }) - 1;
    case 'exit':
      return build(nodes, flow.ok ?? UNKNOWN, onExit, onExit);
    case 'subshell':
      return build(nodes, flow.flow, next, next);
    case 'if': {
      const otherwise = build(nodes, flow.otherwise, next, onExit);
      return build(nodes, flow.test, [build(nodes, flow.then, next, onExit), otherwise], onExit);
    }
    case 'chain': {
      let [onSuccess, onFailure] = next;
      let start = onSuccess;
      for (let at = flow.flows.length - 1; at >= 0; at--) {
        start = build(nodes, flow.flows[at]!, [onSuccess, onFailure], onExit);
        if (flow.operators[at - 1] !== '||') onSuccess = start;
        if (flow.operators[at - 1] !== '&&') onFailure = start;
      }
      return start;
    }
  }
}

/** Removes the edges that contradict what is known, and returns the nodes that are known to have run. */
function constrain(nodes: Node[], { known, mayBeCut }: Observations): number[] {
  const required: number[] = [];
  for (const [index, node] of nodes.entries()) {
    const { ran, ok } = (node.command && known.get(node.command)) ?? {};
    if (mayBeCut && node.command && node.edges.some(({ to }) => to > CUT)) node.edges.push({ to: CUT });
    // The last entry of the list is the nearest lower node that is known to have run. No path may skip it.
    const floor = required.at(-1) ?? 0;
    node.edges = node.edges.filter((edge) => ran !== false && edge.to >= floor && (ok === undefined || edge.ok === ok));
    if (ran) required.push(index);
  }
  return required;
}

/** Keeps the edges that lie on a path from `start` to one of `ends`, and returns the nodes of those paths. */
function prune(nodes: Node[], start: number, ends: number[]): Set<number> {
  const leadsToEnd = new Set(ends);
  for (const [index, node] of nodes.entries()) {
    node.edges = node.edges.filter(({ to }) => leadsToEnd.has(to));
    if (node.edges.length > 0) leadsToEnd.add(index);
  }
  const live = new Set(leadsToEnd.has(start) ? [start] : []);
  for (let index = start; index > CUT; index--) {
    if (live.has(index)) for (const { to } of nodes[index]!.edges) live.add(to);
  }
  return live;
}
