import { isWithin } from '../paths.js';

export interface ProfileFiles {
  readable: string[];
  writable: string[];
  concealed: string[];
}

export type ProfileNetwork = 'all' | { closedPorts: number[] };

const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/dev', '/System/Library', '/System/Cryptexes', '/System/Volumes/Preboot', '/Library'],
  ...[
    '/private/etc',
    '/private/var/db',
    '/private/var/select',
    '/Applications/Xcode.app',
    '/opt/homebrew',
    '/nix/store',
  ],
];

/** Machine-wide instructions and settings of agents, and the data of Homebrew's services. */
const SYSTEM_CONCEALED = [
  ...['ClaudeCode', 'GeminiCli', 'opencode'].map((name) => `/Library/Application Support/${name}`),
  ...['/private/etc/codex', '/opt/homebrew/var', '/usr/local/var'],
];

/** User names, logging and certificate checks. Not the keychain, and nothing that starts a program outside. */
const SERVICES = [
  ...['system.opendirectoryd.libinfo', 'system.opendirectoryd.membership', 'bsd.dirhelper', 'trustd.agent'],
  ...['logd', 'system.logger', 'system.notification_center'],
];

/** Everything is denied but what is listed. Of two rules that match, the later counts. */
export function seatbeltProfile({ readable, writable, concealed }: ProfileFiles, network: ProfileNetwork): string {
  const hidden = [...SYSTEM_CONCEALED, ...concealed];
  const wantedAnyway = readable.filter((path) => hidden.some((folder) => path !== folder && isWithin(path, folder)));
  const deeper = hidden.filter((path) => wantedAnyway.some((folder) => isWithin(path, folder)));
  return [
    '(version 1)',
    '(deny default)',
    '(allow process-exec process-fork sysctl-read ipc-posix-shm ipc-posix-sem pseudo-tty file-read-metadata)',
    '(allow signal process-info* (target same-sandbox))',
    `(allow mach-lookup ${SERVICES.map((name) => `(global-name "com.apple.${name}")`).join(' ')})`,
    '(allow file-read* (literal "/"))',
    ...rule('allow file-read*', [...SYSTEM, ...readable]),
    ...rule('deny file-read*', hidden),
    ...rule('allow file-read*', wantedAnyway),
    ...rule('deny file-read*', deeper),
    ...rule('allow file-read* file-write*', writable),
    '(allow file-write-data file-ioctl (regex #"^/dev/(null|zero|u?random|ptmx|dtracehelper|fd/.*)$"))',
    '(allow system-socket (socket-domain AF_UNIX))',
    ...rule('allow network-bind network-inbound network-outbound', writable),
    ...networkRules(network),
  ].join('\n');
}

function networkRules(network: ProfileNetwork): string[] {
  const serve = '(allow network-bind network-inbound (local ip "*:*"))';
  if (network === 'all') {
    return [serve, '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))'];
  }
  return [
    serve,
    '(allow network-outbound (remote ip "localhost:*"))',
    ...network.closedPorts.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
  ];
}

/** A rule with no filter would match everything. */
function rule(action: string, paths: string[]): string[] {
  const filters = paths.map((path) => `(subpath "${path.replace(/["\\]/g, '\\$&')}")`);
  return filters.length === 0 ? [] : [`(${action} ${filters.join(' ')})`];
}
