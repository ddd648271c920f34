import { join, resolve } from 'node:path';
import { sha256 } from '../text/hash.js';
import { Inspector } from './evidence/inspector.js';
import { type ArmLayer, buildArm } from './files/layers.js';
import { removeLargeTree } from './files/remove.js';
import { type Template, prepareTemplate, type WorkspacesRequest } from './template.js';
import { realPathOf } from './paths.js';
import { openScratch } from './scratch.js';
import { closeHost, Container } from './container.js';
import type { StartingState, Workspace, Workspaces } from './types.js';
import { startWorkspace } from './workspace.js';

export type { WorkspacesRequest };

export async function openWorkspaces(request: WorkspacesRequest): Promise<Workspaces> {
  const root = realPathOf(request.root) ?? resolve(request.root);
  const scratch = await openScratch(root);
  try {
    return workspacesOn(await prepareTemplate({ ...request, root }, scratch), request, scratch);
  } catch (error) {
    await removeLargeTree(scratch);
    throw error;
  }
}

function workspacesOn(template: Template, { sandbox, signal }: WorkspacesRequest, scratch: string): Workspaces {
  const { layers, starts, store, host, shared, hooks } = template;
  const arms = new Map<string, Promise<ArmLayer>>();
  const containers: Container[] = [];
  const idle: { container: Container; arm: ArmLayer }[] = [];
  const opening = new Set<Promise<Workspace>>();
  const open = new Map<Container, Workspace>();
  let armsBuilt = 0;
  let closing: Promise<void> | undefined;

  // The folders get numbers and not the arms' names, because a process can read their paths in its list of mounts.
  const layerOf = ({ arm: { files }, base }: StartingState): Promise<ArmLayer> => {
    const key = sha256(JSON.stringify([files, base]));
    if (!arms.has(key)) {
      const layer = starts(base).then((below) => buildArm(below, files, join(scratch, `layer-${armsBuilt++}`)));
      layer.catch(() => arms.delete(key));
      arms.set(key, layer);
    }
    return arms.get(key)!;
  };

  const takeContainer = (arm: ArmLayer): Container => {
    const [free] = idle.splice(
      idle.findIndex((entry) => entry.arm === arm),
      1,
    );
    if (free) return free.container;
    containers.push(new Container(join(scratch, String(containers.length)), host));
    return containers.at(-1)!;
  };

  const openOne = async (start: StartingState): Promise<Workspace> => {
    if (closing) throw new Error('The workspaces are closed.');
    if (start.gitHooks && !hooks) throw new Error('The snapshot has no git hooks.');
    const arm = await layerOf(start);
    const container = takeContainer(arm);
    const release = (): void => {
      open.delete(container);
      idle.push({ container, arm });
    };
    const view = await container
      .clear()
      .then(() => store.openView(container.folder, arm))
      .catch((error: unknown) => {
        release();
        throw error;
      });
    const inspector = new Inspector(container, view, layers.gitDir, arm);
    const steps = { setup: start.setup, dirty: start.dirty, hooks: start.gitHooks && hooks, signal };
    const workspace = await startWorkspace({ inspector, arm, release, ...steps });
    open.set(container, workspace);
    return workspace;
  };

  const closeAll = async (): Promise<void> => {
    await Promise.all(containers.map((container) => container.stop()));
    await Promise.allSettled(opening);
    await Promise.all([...open.values()].map((workspace) => workspace.close()));
    await Promise.all([closeHost(host), removeLargeTree(scratch)]);
  };

  return {
    sandbox,
    shared,
    open(start) {
      const workspace = openOne(start).finally(() => opening.delete(workspace));
      opening.add(workspace);
      return workspace;
    },
    close: () => (closing ??= closeAll()),
  };
}
