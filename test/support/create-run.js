import { claimRunFolder } from '../../dist/ledger/folder.js';
import { beginRun } from '../../dist/ledger/writer.js';

/** Begins a run in a folder that is named for the plan's time. */
export function createRun(reportsFolder, plan) {
  return beginRun(claimRunFolder(reportsFolder, new Date(plan.createdAt)), plan);
}
