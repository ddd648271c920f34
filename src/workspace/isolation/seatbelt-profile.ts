import { foldersAbove, isWithin } from '../paths.js';

/*
 * The profile of @anthropic-ai/sandbox-runtime (0.0.78) is too open to use here. It always opens the keychain's service
 * and a shared /tmp/claude, has one network policy for all concurrent trials, and lets a trial reach its own server
 * only by opening every port of the machine.
 */

/** These must be real paths, because Seatbelt checks a file only after all links to it are followed. */
export interface ProfileFiles {
  readable: string[];
  writable: string[];
  concealed: string[];
}

export type ProfileNetwork = 'all' | { closedPorts: number[] };

const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/System/Library', '/System/Cryptexes', '/System/Volumes/Preboot', '/Library'],
  ...['/private/etc', '/private/var/db', '/private/var/select', '/opt/homebrew', '/nix/store'],
];

/**
 * These hold Claude Code's machine-wide instructions, and the data of Homebrew's services. Agents' machine-wide
 * settings stay readable, because Seatbelt cannot make a file absent, and Codex and Gemini CLI exit if theirs is there
 * but denied.
 */
const SYSTEM_CONCEALED = [
  ...['CLAUDE.md', '.claude'].map((name) => `/Library/Application Support/ClaudeCode/${name}`),
  ...['/opt/homebrew/var', '/usr/local/var'],
];

/** SecurityServer is left out because it opens the keychain. So is every service that can start a program outside. */
const SERVICES = [
  ...['system.opendirectoryd.libinfo', 'system.opendirectoryd.membership', 'bsd.dirhelper'],
  ...['logd', 'diagnosticd', 'system.logger', 'system.notification_center'],
  ...['trustd.agent', 'FSEvents', 'SystemConfiguration.configd', 'SystemConfiguration.DNSConfiguration'],
];

const PROCESS_RULES = [
  '(allow process-exec process-fork sysctl-read ipc-posix-shm ipc-posix-sem ipc-sysv-sem)',
  '(allow signal process-info* mach-priv-task-port (target same-sandbox))',
  // Either of these shows the variables of the user's other processes, and "deny default" does not cover the second.
  '(deny sysctl-read (sysctl-name-regex #"procargs"))',
  '(deny process-info-pidinfo)',
  '(allow process-info-pidinfo (target same-sandbox))',
  // Java and V8 set these as they start.
  '(allow sysctl-write (sysctl-name "kern.grade_cputype") (sysctl-name "kern.tcsm_enable"))',
];

/** Codex exits if it cannot ask for its managed preferences. The service checks each domain against this profile. */
const PREFERENCE_RULES = [
  `(allow mach-lookup ${services(['cfprefsd.daemon', 'cfprefsd.agent'])} (local-name "com.apple.cfprefsd.agent"))`,
  '(allow user-preference-read (preference-domain "com.openai.codex"))',
];

const DEVICE_RULES = [
  '(allow file-read* (literal "/dev") (literal "/dev/fd") (literal "/dev/autofs_nowait"))',
  '(allow file-read* file-write* file-ioctl (regex #"^/dev/(null|zero|u?random|tty|ptmx|dtracehelper|fd/[0-9]+)$"))',
  // The extension comes with a terminal that was opened inside, so the user's own terminals stay closed.
  '(allow pseudo-tty)',
  '(allow file-read* file-write* (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))',
  '(allow file-ioctl (regex #"^/dev/ttys[0-9]+$"))',
];

/** The profile denies whatever it does not list. If two rules match the same operation, the later one wins. */
export function seatbeltProfile(files: ProfileFiles, network: ProfileNetwork): string {
  return [
    '(version 1)',
    '(deny default)',
    ...PROCESS_RULES,
    `(allow mach-lookup ${services(SERVICES)})`,
    ...PREFERENCE_RULES,
    ...DEVICE_RULES,
    ...fileRules(files),
    ...socketRules(files.writable),
    ...networkRules(network),
  ].join('\n');
}

function fileRules({ readable, writable, concealed }: ProfileFiles): string[] {
  const hidden = [...SYSTEM_CONCEALED, ...concealed];
  const wantedAnyway = readable.filter((path) => hidden.some((folder) => path !== folder && isWithin(path, folder)));
  const deeper = hidden.filter((path) => wantedAnyway.some((folder) => isWithin(path, folder)));
  const above = new Set(['/', ...writable.flatMap(foldersAbove).filter(Boolean)]);
  return [
    // Without this, a file that is not there would give an error other than "not found".
    '(allow file-read-metadata)',
    ...rule('allow file-read*', [...SYSTEM, ...readable].map(subpath)),
    ...rule('deny file-read*', hidden.map(subpath)),
    ...rule('allow file-read*', wantedAnyway.map(subpath)),
    ...rule('deny file-read*', deeper.map(subpath)),
    // Bun and Claude Code list every folder above the working one. This opens nothing in those folders.
    ...rule('allow file-read*', [...above].map(literal)),
    ...rule('allow file-read* file-write*', writable.map(subpath)),
    // A link in place of one of these would make its target writable in the next profile.
    ...rule('deny file-write-unlink', writable.map(literal)),
  ];
}

function socketRules(writable: string[]): string[] {
  const sockets = (end: string): string[] => writable.map((path) => `(${end} unix-socket ${subpath(path)})`);
  return [
    '(allow system-socket (socket-domain AF_UNIX))',
    // The resolver asks the kernel through this socket which source address to use.
    '(allow system-socket (require-all (socket-domain AF_SYSTEM) (socket-protocol 2)))',
    ...rule('allow network-bind network-inbound', sockets('local')),
    ...rule('allow network-outbound', sockets('remote')),
  ];
}

function networkRules(network: ProfileNetwork): string[] {
  const serve = '(allow network-bind network-inbound (local ip "*:*"))';
  if (network === 'all') {
    return [
      serve,
      '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
      `(allow mach-lookup ${services(['dnssd.service'])})`,
    ];
  }
  return [
    serve,
    '(allow network-outbound (remote ip "localhost:*"))',
    ...network.closedPorts.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
  ];
}

/** A rule with no filter would match everything. */
function rule(action: string, filters: string[]): string[] {
  return filters.length === 0 ? [] : [`(${action} ${filters.join(' ')})`];
}

function services(names: string[]): string {
  return names.map((name) => `(global-name "com.apple.${name}")`).join(' ');
}

function subpath(path: string): string {
  return `(subpath ${quoted(path)})`;
}

function literal(path: string): string {
  return `(literal ${quoted(path)})`;
}

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}
