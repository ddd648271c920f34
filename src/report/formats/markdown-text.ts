import { inertLine } from '../../text/terminal.js';

/** One line that renders as itself, in a table too: no markup, link, mention or reference to an issue. */
export function plain(text: string): string {
  return inertLine(text)
    .replace(/[\\`*_[\]<>|~&$]/g, '\\$&')
    .replace(/^[-+#=]|(?<=^\d+)[.)](?= |$)/, '\\$&')
    .replace(/[@#](?=\w)|:(?=\/\/|[\w+-]+:|:)|(?<=www)\./gi, '$&&#8203;');
}

/** A sentence of ours, in which backticks mark commands. */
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
