import { managerVariables, PATH_VARIABLES } from './toolchains.js';

const PASSED =
  /^(PATH|LANG|LANGUAGE|LC_[A-Z]+|TZ|USER|LOGNAME|RUSTUP_TOOLCHAIN|(PYENV|RBENV|NODENV)_VERSION|GOFLAGS|GOTOOLCHAIN|DEVELOPER_DIR|SDKROOT)$/;

/** These name package mirrors, and are passed on only if the address holds no login. */
const MIRRORS = /^(npm_config_registry|COREPACK_NPM_REGISTRY|PIP_INDEX_URL|UV_DEFAULT_INDEX|GOPROXY)$/i;

/**
 * Returns the variables of the user's that every process of a trial gets. TERM is unset, as in CI: "dumb" would switch
 * off line editing in readline, and so fail the tests of terminal programs.
 */
export function allowedEnvironment(): Record<string, string> {
  const passed = Object.entries(process.env).filter(
    ([name, value = '']) =>
      PASSED.test(name) || PATH_VARIABLES.includes(name) || (MIRRORS.test(name) && !/[@?]/.test(value)),
  );
  return { ...(Object.fromEntries(passed) as Record<string, string>), ...managerVariables() };
}
