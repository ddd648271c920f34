import type { Project, RunOptions } from '../pipeline/context.js';
import { type CiSetup, setUpCi } from './init-ci.js';
import { type FreeGateSetup, hasOnlyFreeGate, setUpFreeGate } from './init-free-gate.js';

type GateSetup = { kind: 'free'; setup: FreeGateSetup } | { kind: 'paid'; setup: CiSetup };

/** Writes the free workflow if it is asked for or is the only one that could run, and otherwise the paid one. */
export async function setUpGate(project: Project, options: RunOptions, wantsFree: boolean): Promise<GateSetup> {
  return wantsFree || (await hasOnlyFreeGate(project, options))
    ? { kind: 'free', setup: await setUpFreeGate(project, options) }
    : { kind: 'paid', setup: await setUpCi(project, options) };
}
