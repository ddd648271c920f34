import { gradeChecks } from '../../src/checks/grade.js';
import { parseCases } from '../../src/suite/cases.js';

/** Checks as a user would write them, loaded the real way. */
export function checksOf(...checks) {
  const written = {
    id: 'case',
    turns: ['Do it.', 'Yes.', 'Go on.'],
    checks: checks.map((check, index) => ({ id: `c${index}`, ...check })),
  };
  return parseCases(JSON.stringify(written), 'cases.yaml')[0].checks;
}

export function evidenceOf(fields = {}) {
  return {
    version: 2,
    ending: { kind: 'completed' },
    answer: 'Done.',
    actions: [],
    usage: { input: null, cached: null, output: null, cost: null },
    model: null,
    prompt: 'Do it.',
    cwd: '.',
    root: '/home/user/repo',
    files: [],
    commits: [],
    patch: '',
    ...fields,
  };
}

export const noGraders = {
  run: (command) => Promise.reject(new Error(`Needlessly ran ${command}`)),
  judge: () => Promise.reject(new Error('Needlessly called the judge')),
};

export async function resultOf(check, fields, graders = {}) {
  return (await gradeChecks(checksOf(check), evidenceOf(fields), { ...noGraders, ...graders })).c0;
}

export async function outcomeOf(check, fields, graders = {}) {
  return (await resultOf(check, fields, graders)).outcome;
}

/** Strings are shell commands that exited with 0. */
export function did(...steps) {
  return {
    actions: steps.map((step) => (typeof step === 'string' ? { kind: 'command', command: step, exit: 0 } : step)),
  };
}

export function line(command, exit, output) {
  return { kind: 'command', command, exit, output };
}

export function added(path, content) {
  return { path, change: 'added', added: [{ line: 1, text: content }], content };
}

/** Lines that start with "+" are the added ones. */
export function modified(path, marked) {
  const lines = marked.split('\n');
  const runs = lines.flatMap((line, index) => (line.startsWith('+') ? [{ line: index + 1, text: line.slice(1) }] : []));
  return { path, change: 'modified', added: runs, content: marked.replace(/^\+/gm, '') };
}

export function wrote(path, content) {
  return { files: [added(path, content)] };
}
