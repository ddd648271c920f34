import { inertLine } from '../../text/terminal.js';

/** Escapes text so that it renders as itself on one line, even in a table, with no markup, link or mention. */
export function plain(text: string): string {
  return inertLine(text)
    .replace(/[\\`*_[\]<>|~&$]/g, '\\$&')
    .replace(/^[-+#=]|(?<=^\d+)[.)](?= |$)/, '\\$&')
    .replace(/[@#](?=\w)|:(?=\/\/|[\w+-]+:|:)|(?<=www)\./gi, '$&&#8203;');
}

/** Escapes one of our own sentences, in which backticks mark commands. */
export function prose(text: string): string {
  return inertLine(text)
    .split(/(`[^`]+`)/)
    .map((part, index) => (index % 2 === 1 ? part : plain(`.${part}.`).slice(1, -1)))
    .join('');
}

export function codeBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  // Printed to a CI log, a line that starts with `::` would be a command.
  return [`${fence}text`, text.replace(/^(?=[^\S\n]*::)/gm, '│'), fence].join('\n');
}
