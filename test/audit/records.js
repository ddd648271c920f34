export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);

export const bash = (command, output = '') => ({ name: 'Bash', input: { command }, output });
export const write = (file_path, content) => ({ name: 'Write', input: { file_path, content }, output: 'File created' });
export const edit = (file_path, old_string, new_string, originalFile) => ({
  name: 'Edit',
  input: { file_path, old_string, new_string },
  details: { originalFile },
});
export const COMPACTION = { record: { type: 'system', subtype: 'compact_boundary' } };

/** The records of a conversation in Claude Code's form. A step is a message of the user's, a tool call or a record. */
export function recordsOf(sessionId, cwd, steps, days = 1) {
  const said = (index, block, input_tokens = 1000) => ({
    type: 'assistant',
    message: { id: `${sessionId}-m${index}`, model: 'stand-in', content: [block], usage: { input_tokens } },
  });
  const records = [...steps, { reply: 'Done.' }].flatMap((step, index) => {
    if (typeof step === 'string') return { type: 'user', message: { content: step } };
    if (step.record || step.reply) return step.record ?? said(index, { type: 'text', text: step.reply });
    const { name, input, output = '', details, isError, context } = step;
    const id = `${sessionId}-t${index}`;
    const result = { type: 'tool_result', tool_use_id: id, content: output, is_error: isError };
    return [
      said(index, { type: 'tool_use', id, name, input }, context),
      { type: 'user', message: { content: [result] }, toolUseResult: details },
    ];
  });
  const start = daysAgo(days).getTime();
  return records.map((record, index) => ({
    ...record,
    ...{ sessionId, cwd, uuid: `${sessionId}-u${index}`, timestamp: new Date(start + 1000 * index) },
  }));
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
