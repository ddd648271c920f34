import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { outputOf } from '../../program.js';

/** Apple's own tools need these folders. */
export interface Mac {
  /** `mktemp`, Java and Apple's compilers use these two folders under /var/folders, whatever TMPDIR says. */
  temp: string;
  cache: string;
  /** Apple's git, make and compilers are stubs that run the real ones from here. */
  developerFolder: string | undefined;
}

/** One launch needs this access for Apple's tools to work. */
export interface SystemAccess {
  readable: string[];
  /** These folders are made for this launch alone. */
  writable: string[];
  env: Record<string, string>;
}

export async function inspectMac(): Promise<Mac> {
  const ask = async (program: string, word: string): Promise<string> =>
    (await outputOf(`/usr/bin/${program}`, [word])).toString().trim();
  const [temp, cache, developerFolder] = await Promise.all([
    ask('getconf', 'DARWIN_USER_TEMP_DIR'),
    ask('getconf', 'DARWIN_USER_CACHE_DIR'),
    ask('xcode-select', '--print-path').catch(() => undefined),
  ]);
  return { temp, cache, developerFolder };
}

/** `name` must be unique to the launch. */
export function openSystemAccess({ temp, cache, developerFolder }: Mac, name: string): SystemAccess {
  const writable = [join(temp, name), join(cache, name)];
  for (const folder of writable) mkdirSync(folder, { recursive: true, mode: 0o700 });
  // This cache says which program "git" is, so a trial must not write to the user's. It gets a copy, which saves asking
  // Xcode again.
  const [usersCache, ownCache] = [join(temp, 'xcrun_db'), join(temp, name, 'xcrun_db')];
  if (existsSync(usersCache)) copyFileSync(usersCache, ownCache);
  return {
    readable: developerFolder ? [developerFolder.replace(/(?<=\.app)\/Contents\/Developer\/?$/, '')] : [],
    writable,
    env: {
      // With this, the system gives a process the subfolders of that name as its temp and cache folders.
      DIRHELPER_USER_DIR_SUFFIX: name,
      xcrun_db: ownCache,
      ...(developerFolder && { DEVELOPER_DIR: developerFolder }),
      // Codex would otherwise ask the keychain for its root certificates.
      SSL_CERT_FILE: '/etc/ssl/cert.pem',
      // Java reaches 127.0.0.1 as ::ffff:127.0.0.1, which Seatbelt does not count as localhost.
      JAVA_TOOL_OPTIONS: '-Djava.net.preferIPv4Stack=true',
    },
  };
}
