import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { isWithin, realPathOf } from '../paths.js';

/**
 * For each version manager or tool installer, this gives the variable that names its folder, and the default in HOME.
 */
const MANAGERS: Record<string, string> = {
  RUSTUP_HOME: '.rustup',
  PYENV_ROOT: '.pyenv',
  RBENV_ROOT: '.rbenv',
  NODENV_ROOT: '.nodenv',
  VOLTA_HOME: '.volta',
  ASDF_DATA_DIR: '.asdf',
  MISE_DATA_DIR: '.local/share/mise',
  UV_PYTHON_INSTALL_DIR: '.local/share/uv/python',
  UV_TOOL_DIR: '.local/share/uv/tools',
  PIPX_HOME: '.local/share/pipx',
  POETRY_HOME: '.local/share/pypoetry',
  PLAYWRIGHT_BROWSERS_PATH: '.cache/ms-playwright',
};

/** On a Mac, these have other defaults. */
const MAC_MANAGERS: Record<string, string> = {
  PIPX_HOME: 'Library/Application Support/pipx',
  POETRY_HOME: 'Library/Application Support/pypoetry',
  PLAYWRIGHT_BROWSERS_PATH: 'Library/Caches/ms-playwright',
};

const CERTIFICATES = [
  ...['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'CURL_CA_BUNDLE', 'REQUESTS_CA_BUNDLE'],
  ...['GIT_SSL_CAINFO', 'PIP_CERT', 'AWS_CA_BUNDLE', 'CARGO_HTTP_CAINFO', 'NIX_SSL_CERT_FILE'],
];

/** Each of these variables names a file or folder that a trial must be able to read. */
export const PATH_VARIABLES: string[] = [...CERTIFICATES, 'JAVA_HOME', 'GOROOT', 'DOTNET_ROOT', 'SHELL'];

/** A trial has a HOME of its own, so each manager has to be told where its folder is. */
export function managerVariables(): Record<string, string> {
  const defaults = [...Object.entries(MANAGERS), ...Object.entries(MAC_MANAGERS)];
  const folders = defaults.map(([name, path]) => [name, process.env[name] ?? join(homedir(), path)]);
  return Object.fromEntries(folders.filter(([, folder]) => existsSync(folder!)));
}

/**
 * Finds where the programs on PATH and in `programFolders` are installed. It never returns a folder that holds all of
 * HOME, or one in the checkout.
 */
export function findToolchains(root: string, programFolders: string[]): string[] {
  const home = realPathOf(homedir()) ?? homedir();
  // On a Mac, /tmp and /var are links.
  const systemFolders = ['/tmp', '/run', '/var', '/opt'].map((folder) => realPathOf(folder) ?? folder);
  const tooWide = (folder: string): boolean =>
    [join(home, '.local/share'), root, ...systemFolders].some((other) => isWithin(other, folder));
  const installOf = (folder: string): string => {
    const parent = dirname(folder);
    const isInstall =
      basename(parent) === 'node_modules' ||
      (/^s?bin$/.test(basename(folder)) && ['lib', 'libexec'].some((name) => existsSync(join(parent, name))));
    return isInstall && !tooWide(realPathOf(parent) ?? parent) ? parent : folder;
  };
  const named = [
    ...[...searchPath(), dirname(process.execPath), ...programFolders].map(installOf),
    ...Object.values(managerVariables()),
    ...PATH_VARIABLES.flatMap((name) => process.env[name] ?? []).filter(isAbsolute),
  ];
  const usable = named
    .map((path) => resolve(path))
    .filter((path) => {
      const real = realPathOf(path);
      return real !== undefined && !tooWide(real) && !isWithin(path, root) && !isWithin(real, root);
    });
  return [...new Set(usable)].filter((path, _, all) => !all.some((other) => other !== path && isWithin(path, other)));
}

export function findProgram(name: string, path?: string): string | undefined {
  return searchPath(path)
    .map((folder) => join(folder, name))
    .find((file) => {
      try {
        accessSync(file, constants.X_OK);
        return statSync(file).isFile();
      } catch {
        return false;
      }
    });
}

function searchPath(path = process.env.PATH ?? ''): string[] {
  return path.split(delimiter).filter(isAbsolute);
}
