import { join, resolve } from 'node:path';
import type { Arm } from '../instructions/types.js';
import { sha256 } from '../text/hash.js';
import { Inspector } from './evidence/inspector.js';
import { type ArmLayer, buildArm } from './files/layers.js';
import { removeLargeTree } from './files/remove.js';
import { type Foundation, layFoundation, type WorkspacesRequest } from './foundation.js';
import { realPathOf } from './paths.js';
import { openScratch } from './scratch.js';
import { closeMachine, Slot } from './slot.js';
import type { Workspace, Workspaces } from './types.js';
import { startWorkspace } from './workspace.js';

export type { WorkspacesRequest };

export async function openWorkspaces(request: WorkspacesRequest): Promise<Workspaces> {
  const root = realPathOf(request.root) ?? resolve(request.root);
  const scratch = await openScratch(root);
  try {
    return workspacesOn(await layFoundation({ ...request, root }, scratch), request, scratch);
  } catch (error) {
    await removeLargeTree(scratch);
    throw error;
  }
}

function workspacesOn(foundation: Foundation, { sandbox, signal }: WorkspacesRequest, scratch: string): Workspaces {
  const { layers, store, machine, shared } = foundation;
  const arms = new Map<string, Promise<ArmLayer>>();
  const slots: Slot[] = [];
  const idle: { slot: Slot; arm: ArmLayer }[] = [];
  const opening = new Set<Promise<Workspace>>();
  const open = new Map<Slot, Workspace>();
  let armsBuilt = 0;
  let closing: Promise<void> | undefined;

  // Folders are numbered, because a process can read their paths in its list of mounts.
  const layerOf = ({ files }: Arm): Promise<ArmLayer> => {
    const key = sha256(JSON.stringify(files));
    if (!arms.has(key)) {
      const layer = buildArm(layers, files, join(scratch, `layer-${armsBuilt++}`));
      layer.catch(() => arms.delete(key));
      arms.set(key, layer);
    }
    return arms.get(key)!;
  };

  const takeSlot = (arm: ArmLayer): Slot => {
    const [free] = idle.splice(
      idle.findIndex((entry) => entry.arm === arm),
      1,
    );
    if (free) return free.slot;
    slots.push(new Slot(join(scratch, `slot-${slots.length}`), machine));
    return slots.at(-1)!;
  };

  const openOne = async (start: Arm, setup: string | undefined): Promise<Workspace> => {
    if (closing) throw new Error('The workspaces are closed.');
    const arm = await layerOf(start);
    const slot = takeSlot(arm);
    const release = (): void => {
      open.delete(slot);
      idle.push({ slot, arm });
    };
    const view = await slot
      .clear()
      .then(() => store.lay(slot.folder, arm))
      .catch((error: unknown) => {
        release();
        throw error;
      });
    const inspector = new Inspector(slot, view, layers.gitDir, arm);
    const workspace = await startWorkspace({ inspector, arm, setup, signal, release });
    open.set(slot, workspace);
    return workspace;
  };

  const closeAll = async (): Promise<void> => {
    await Promise.all(slots.map((slot) => slot.stop()));
    await Promise.allSettled(opening);
    await Promise.all([...open.values()].map((workspace) => workspace.close()));
    await Promise.all([closeMachine(machine), removeLargeTree(scratch)]);
  };

  return {
    sandbox,
    shared,
    open({ arm, setup }) {
      const workspace = openOne(arm, setup).finally(() => opening.delete(workspace));
      opening.add(workspace);
      return workspace;
    },
    close: () => (closing ??= closeAll()),
  };
}
