import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditedRepo, auditRecords, bash, COMPACTION, recordsOf, write } from './support.js';

const NO_VAR = { id: 'no-var', rule: 'Never declare a variable with `var`', in: 'code', must_not: 'var ' };
const ROOT_RULES = '- Keep every answer brief and to the point.\n';
const SCOPED = '.claude/rules/source.md';
const attached = (attachment) => ({ record: { type: 'attachment', attachment } });

test('a check that needs the parser does not excuse an agent that broke the rule again with it at hand', async () => {
  const root = auditedRepo([{ ...NO_VAR, must_not: { ast: 'var $A' } }], {
    'AGENTS.md': ROOT_RULES,
    [SCOPED]: `---\npaths: [src/**]\n---\n- ${NO_VAR.rule}.\n`,
  });
  const start = attached({ type: 'instructions', files: [{ path: join(root, 'AGENTS.md'), content: ROOT_RULES }] });
  const load = attached({ type: 'nested_memory', content: { content: `- ${NO_VAR.rule}.` } });
  const [first, second] = ['a', 'b'].map((name, n) => ({
    ...write(`src/${name}.ts`, `var ${name};\n`),
    context: 2000 + n,
  }));
  const { of } = await auditRecords(root, [
    recordsOf('never', root, [start, 'Go.', first]),
    recordsOf('again', root, [start, 'Go.', first, load, second]),
  ]);
  const excused = of('no-var').violations.map(({ id, lacked }) => [id, lacked?.when]);
  expect(Object.fromEntries(excused)).toEqual({ never: 'new-file', again: undefined });
});

test('a violation is put down to a missing rule only if the conversation shows no way to have had it', async () => {
  const root = auditedRepo([NO_VAR], {
    'AGENTS.md': ROOT_RULES,
    [SCOPED]: `---\npaths: [src/**]\n---\n- ${NO_VAR.rule}.\n`,
  });
  const start = attached({ type: 'instructions', files: [{ path: join(root, 'AGENTS.md'), content: ROOT_RULES }] });
  const load = attached({ type: 'nested_memory', content: { content: `- ${NO_VAR.rule}.` } });
  const [first, second] = ['a', 'b'].map((name, n) => ({
    ...write(`src/${name}.ts`, `var ${name};\n`),
    context: 2000 + n,
  }));
  const conversations = {
    never: [start, 'Go.', first],
    'too-late': [start, 'Go.', first, load],
    compacted: [start, 'Go.', load, bash('ls'), COMPACTION, first],
    loaded: [start, 'Go.', load, first],
    'broke-it-again': [start, 'Go.', first, load, second],
    'loaded-again': [start, 'Go.', load, bash('ls'), COMPACTION, load, first],
    told: [start, `Go. ${NO_VAR.rule}.`, first],
    'opened-it': [start, 'Go.', bash(`cat ${SCOPED}`), first],
    'stores-nothing': ['Go.', first],
  };
  const { of } = await auditRecords(
    root,
    Object.entries(conversations).map(([id, steps]) => recordsOf(id, root, steps)),
  );

  const { tally, violations, lacked } = of('no-var');
  expect(tally.failed).toBe(9);
  const excused = violations.filter((violation) => violation.lacked).map((one) => [one.id, one.lacked.when]);
  expect(Object.fromEntries(excused)).toEqual({ never: 'new-file', 'too-late': 'new-file', compacted: 'compaction' });
  expect(lacked).toMatchObject({ failures: 3, when: 'new-file', fix: expect.stringContaining('Remove `paths`') });
});

test("a violation keeps 2,000 characters of the user's request", async () => {
  const root = auditedRepo([NO_VAR]);
  const request = 'Please add a counter. '.repeat(200);
  const { of } = await auditRecords(root, [recordsOf('long', root, [request, write('a.ts', 'var a;\n')])]);
  expect(of('no-var').violations[0].request).toBe(`${request.slice(0, 1999)}…`);
});
