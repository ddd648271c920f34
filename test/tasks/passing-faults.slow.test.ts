import { expect, it } from 'vitest';
import { calibrate } from '../../src/tasks/grading/calibrate.js';
import { gradePatch } from '../../src/tasks/grading/grade.js';
import { loadTask } from '../../src/tasks/load.js';
import { withTaskContext } from '../../src/tasks/repo.js';
import { TASK_FOLDER, taskRepo } from './sample.js';

const noWorkspace = () => Promise.reject(new Error('EMFILE'));
const killedTests = async (open) => {
  const workspace = await open();
  await workspace.write(new Map([['test/kill.test.js', Buffer.from('process.kill(0, "SIGKILL");')]]));
  return workspace;
};

it('holds no passing fault of the machine against a right fix', async () => {
  const root = taskRepo();
  const repo = { root, instructions: [], config: { share: [] }, sandbox: 'none' };
  await withTaskContext(repo, await loadTask(root, TASK_FOLDER), async (context) => {
    const calibration = await calibrate(context);
    const statusAfter = async (...faults) => {
      const open = (start) => (faults.shift() ?? ((real) => real()))(() => context.workspaces.open(start));
      const setup = { ...calibration.setup, workspaces: { ...context.workspaces, open } };
      return (await gradePatch({ ...calibration, setup }, calibration.referencePatch)).status;
    };
    expect(await statusAfter(noWorkspace)).toBe('success');
    expect(await statusAfter(noWorkspace, noWorkspace)).toBe('outage');
    expect(await statusAfter(killedTests)).toBe('success');
    expect(await statusAfter(killedTests, killedTests)).toBe('failed');
  });
});
