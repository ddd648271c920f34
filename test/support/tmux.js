import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const entryPoint = fileURLToPath(new URL('../../bin/run.js', import.meta.url));

/** A shell with an empty environment, in a tmux server of its own. `folder` is its HOME and holds the socket. */
export function openTerminal(folder, { cwd = folder, columns = 80, rows = 24 } = {}) {
  const env = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: folder,
    LANG: 'C.UTF-8',
    PS1: '$ ',
    HISTFILE: '',
    BASH_SILENCE_DEPRECATION_WARNING: '1',
  };
  const tmux = (...args) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', join(folder, 'socket'), ...args.map(String)], {
      env: { ...env, PATH: process.env.PATH },
      encoding: 'utf8',
    });
  const shell = [
    'env',
    '-i',
    'TERM=xterm-256color',
    ...Object.entries(env).map((pair) => pair.join('=')),
    'bash',
    '--norc',
  ];
  tmux('new-session', '-d', '-x', columns, '-y', rows, '-c', cwd, ...shell);

  const terminal = {
    type: (line) => tmux('send-keys', '-l', `${line}\r`),
    press: (...keys) => keys.forEach((key) => tmux('send-keys', key)),
    resize: (width, height) => tmux('resize-window', '-x', width, '-y', height),
    /** With its scrollback. */
    text: (...flags) => tmux('capture-pane', '-p', '-S', '-', ...flags),
    /** Such as `#{alternate_on}`. */
    state: (format) => tmux('display-message', '-p', format).trim(),
    async waitFor(pattern, timeoutMs = 120_000) {
      for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(20)) {
        const text = terminal.text();
        if (pattern.test(text)) return text;
      }
      throw new Error(`No ${pattern} in:\n${terminal.text()}`);
    },
    /** Gives the shell an `agents-bench` command, and a clear screen. */
    async ready() {
      await terminal.waitFor(/^\$/);
      terminal.type(`agents-bench() { node '${entryPoint}' "$@"; }; printf '\\033[H\\033[2J\\033[3J'`);
      await terminal.waitFor(/^\$\s*$/);
      return terminal;
    },
    close: () => tmux('kill-server'),
  };
  return terminal;
}
