import type { Block } from './markdown.js';

export interface ShellLine {
  command: string;
  /** The comment on the same line, or else the one just above. */
  comment: string;
  line: number;
  endLine: number;
  /** Whether the file shows it as an example of what not to do. */
  discouraged: boolean;
}

const PROGRAMS = new Set(
  `npm npx pnpm pnpx yarn bun bunx deno node corepack tsc tsx turbo nx lerna vite vitest jest mocha eslint prettier biome
  playwright python python3 pip pip3 pipx uv uvx poetry pdm hatch poe pixi conda tox nox pytest ruff black isort flake8 mypy
  pyright pylint pre-commit prek cargo rustup rustfmt go gofmt gofumpt goimports golangci-lint gotestsum buf shellcheck lefthook swiftformat make just task mise mage rake
  bundle rails rspec rubocop ruby gem mvn gradle sbt dotnet composer php phpunit mix swift xcodebuild swiftlint flutter dart
  zig cmake ctest ninja meson bazel nix stack cabal lein git gh jj docker docker-compose podman kubectl helm terraform
  hugo jekyll mkdocs sphinx-build bb clojure rebar3 dune opam julia Rscript scons xmake conan vcpkg bazelisk fastlane tuist melos fvm
  gleam wrangler ng cypress alembic uvicorn ansible-playbook skaffold oxlint dprint stylelint clang-format clang-tidy ktlint
  hardhat wasm-pack maturin sqlc staticcheck luarocks stylua
  bash sh pwsh brew apt apt-get curl rg grep sed cp mv rm cd sudo`.split(/\s+/),
);
const COMPLETE_ALONE =
  /^(?:make|pytest|tox|nox|rake|rspec|rubocop|mypy|pyright|tsc|ctest|phpunit|swiftlint|flake8|hugo)$/;
const SHELL_LANGUAGES = /^(?:(?:ba|z|fi)?sh|shell|shell-?session|console|terminal|powershell|pwsh|ps1|cmd|bat)$/;
const DISCOURAGED = /[❌✗🚫]|^(?:wrong|bad|incorrect|avoid|never|don't|do not|not\b|NG\b|错误|悪い)/iu;

/** Whether text reads as a shell command, as opposed to a name, a path or code. */
export function isCommand(text: string): boolean {
  const [program = '', next] = text.replace(/^(?:\$ )?(?:[A-Z_][A-Z\d_]*=\S* +)*/, '').split(/ +/);
  if (/^\.\/[\w./-]*\w$/.test(program) && !/\.(?!sh$|py$|ps1$)\w+$/.test(program)) return true;
  if (/^(?:[\w.-]+\/)*(?:bin|scripts?|tools|hack)\/[\w/-]+(?:\.sh)?$/.test(program))
    return next !== undefined || /bin\/|\.sh$/.test(program);
  if (next === undefined) return COMPLETE_ALONE.test(program);
  return (
    (PROGRAMS.has(program) && !/^(?:[=:({<>]=?$|v?\d|func\b)/.test(next)) ||
    (/^[a-z][\w-]+$/.test(program) && / --[a-z]/.test(text))
  );
}

export function isProgram(word: string): boolean {
  return PROGRAMS.has(word);
}

/** Returns the commands in a fenced code block, and none if it holds other code or a command's output. */
export function shellLinesOf(fence: Block): ShellLine[] {
  const isShell = SHELL_LANGUAGES.test(fence.info ?? '');
  if (!isShell && fence.info && !/^(?:text|txt|plaintext)$/.test(fence.info)) return [];
  // A function's body is a script to read, not commands to run.
  if (/^\w+ ?\(\) ?\{/m.test(fence.source)) return [];
  const lines = fence.source.split('\n');
  const prompted = lines.some((text) => text.startsWith('$ '));
  const first = fence.line + (fence.info === undefined ? 0 : 1);
  const found: ShellLine[] = [];
  let above = '';
  let discouraged = false;
  for (let index = 0; index < lines.length; index++) {
    const line = first + index;
    let text = lines[index]!.trim();
    if (text === '' || text.startsWith('#')) {
      above = text.replace(/^#+\s*/, '');
      discouraged = DISCOURAGED.test(above);
      continue;
    }
    while (lines[index]!.endsWith('\\') && index + 1 < lines.length) text += `\n${lines[++index]!.trim()}`;
    if (prompted && !text.startsWith('$ ')) continue;
    const [, written = '', beside] = /^(?:\$ )?(.*?)(?:\s#+\s(.*))?$/s.exec(
      text.replaceAll('\\\n', ' ').replace(/\s+/g, ' '),
    )!;
    const command = written.trim();
    const fits =
      isCommand(command) ||
      (isShell &&
        /^[a-z.][\w./-]*(?: [^=]|$)/.test(command) &&
        !/^(?:if|then|else|fi|for|do|done|echo|export)\b|\/$/.test(command));
    if (!fits || /^cd \S+$/.test(command)) continue;
    const comment = beside?.trim() ?? above;
    found.push({
      command,
      comment,
      line,
      endLine: first + index,
      discouraged: discouraged || DISCOURAGED.test(comment.replace(/^NOT:.*/, '')),
    });
    above = '';
  }
  return found;
}
