// Prints, as shell words, the arguments with which bubblewrap enforces the file rules of a Seatbelt profile.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { shellWord } from '../../../dist/text/escape.js';
import { foldersAbove } from '../../../dist/workspace/paths.js';
import { allows, parseProfile } from '../../workspace/seatbelt-rules.js';

const LINUX_SYSTEM = ['/lib', '/lib64', '/sys/devices/system/cpu'].filter((path) => existsSync(path));
const LINUX_PATHS = {
  '/private/etc': '/etc',
  '/Library/Application Support/ClaudeCode': '/etc/claude-code',
  '/Library/Application Support/GeminiCli': '/etc/gemini-cli',
  '/Library/Application Support/opencode': '/etc/opencode',
};

const [profile, unreadableFile] = process.argv.slice(2);
const rules = parseProfile(
  Object.entries(LINUX_PATHS).reduce((text, [mac, linux]) => text.replaceAll(`"${mac}`, `"${linux}`), profile),
);
const named = rules.flatMap(({ filters }) => filters.flatMap(([kind, path]) => (kind === 'subpath' ? path : [])));
const paths = [...new Set(named)].filter((path) => existsSync(path) && !path.startsWith('/dev')).sort();
const above = [...new Set(['/tmp', ...paths.flatMap(foldersAbove)])].filter((path) => path && !paths.includes(path));
const unlisted = above.filter((path) => !allows(rules, 'file-read-data', path));

const words = [
  ...['--cap-drop', 'ALL', '--dev', '/dev', '--bind', '/proc', '/proc', '--dir', '/tmp'],
  ...LINUX_SYSTEM.flatMap((path) => ['--ro-bind', path, path]),
  ...paths.flatMap(mountsFor),
  ...unlisted.flatMap((path) => ['--chmod', '0111', path]),
  ...['--remount-ro', '/'],
];
console.log(words.map(shellWord).join(' '));

/** Seatbelt shows that a denied file is there, and refuses to open it. */
function mountsFor(path) {
  if (allows(rules, 'file-write-data', path)) return ['--bind', path, path];
  if (allows(rules, 'file-read-data', path)) return ['--ro-bind', path, path];
  if (!statSync(path).isDirectory()) return ['--ro-bind', unreadableFile, path];
  const files = readdirSync(path, { withFileTypes: true }).filter((entry) => entry.isFile());
  return ['--perms', '0111', '--tmpfs', path, ...files.flatMap(({ name }) => mountsFor(join(path, name)))];
}
