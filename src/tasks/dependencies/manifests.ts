import { basename } from 'node:path';
import { parse as parseToml } from 'smol-toml';

type Document = Record<string, unknown>;

export interface ManifestKind {
  name: RegExp;
  /** Each dependency's name, and whatever else the manifest says of it. Throws where the text is malformed. */
  dependencies(text: string): [name: string, spec: unknown][];
  /** A shell command, run in the manifest's folder, with its name in $MANIFEST. */
  install: string;
}

const PIP =
  'python=python3; [ -x "$ROOT/.venv/bin/python" ] && python="$ROOT/.venv/bin/python"; "$python" -m pip install';

const KINDS: ManifestKind[] = [
  {
    name: /^package\.json$/,
    dependencies: (text) =>
      entriesUnder(JSON.parse(text) as Document, /^(?:d|(?:dev|peer|optional)D)ependencies$/)
        .filter(([, spec]) => !String(spec).startsWith('workspace:'))
        .map(([name, spec]) => [/^npm:(@?[^@]+)/.exec(String(spec))?.[1] ?? name, spec]),
    install: `if [ -f "$ROOT/pnpm-lock.yaml" ]; then pnpm install --no-frozen-lockfile
      elif [ -f "$ROOT/yarn.lock" ]; then YARN_ENABLE_IMMUTABLE_INSTALLS=false yarn install
      else npm install --no-audit --no-fund; fi`,
  },
  {
    name: /^(?:.*[-_.])?requirements.*\.(?:txt|in)$/,
    dependencies: (text) =>
      pythonRequirements(text.split('\n').map((line) => line.replace(/^(?:-e|--editable)\s+/, ''))),
    install: `${PIP} -r "$MANIFEST"`,
  },
  {
    name: /^pyproject\.toml$/,
    dependencies(text) {
      const document = parseToml(text);
      const project = asDocument(document.project);
      const tool = asDocument(document.tool);
      const poetry = asDocument(tool.poetry);
      const groups = [project['optional-dependencies'], document['dependency-groups']].map(asDocument);
      const lists = [project.dependencies, asDocument(tool.uv)['dev-dependencies'], ...groups.flatMap(Object.values)];
      const tables = [poetry, ...Object.values(asDocument(poetry.group))];
      return [...pythonRequirements(lists.flat()), ...tables.flatMap((table) => entriesUnder(table, /dependencies$/))];
    },
    install: `if [ -f uv.lock ]; then uv sync --inexact; elif [ -f poetry.lock ]; then poetry install; else ${PIP} -e .; fi`,
  },
  {
    name: /^Cargo\.toml$/,
    dependencies(text) {
      const document = parseToml(text);
      return [document, document.workspace, ...Object.values(asDocument(document.target))]
        .flatMap((table) => entriesUnder(table, /dependencies$/))
        .filter(([, spec]) => asDocument(spec).workspace !== true)
        .map(([name, spec]) => [String(asDocument(spec).package ?? name), spec]);
    },
    install: 'cargo fetch',
  },
  {
    name: /^go\.mod$/,
    dependencies: (text) => matchesOf(text, /^[ \t]*(?:require[ \t]+)?([\w.-]+\.\w+\/\S+)[ \t]+(v\S+)/gm),
    install: 'go mod download',
  },
  {
    name: /^Gemfile$/,
    dependencies: (text) => matchesOf(text, /^[ \t]*gem[ \t(]+['"]([^'"\n]+)['"](.*)/gm),
    install: 'bundle install',
  },
];

export function manifestKindOf(path: string): ManifestKind | undefined {
  return KINDS.find(({ name }) => name.test(basename(path)));
}

export function asDocument(value: unknown): Document {
  return typeof value === 'object' && value !== null ? (value as Document) : {};
}

function entriesUnder(table: unknown, key: RegExp): [string, unknown][] {
  return Object.entries(asDocument(table)).flatMap(([name, value]) =>
    key.test(name) ? Object.entries(asDocument(value)) : [],
  );
}

/** In a Python package name, case does not matter, and "-", "_" and "." are the same. */
function pythonRequirements(lines: unknown[]): [string, string][] {
  return lines.flatMap((line) =>
    typeof line === 'string'
      ? matchesOf(line.replace(/(?:^|\s)#.*/, '').trim(), /^([\w+]+:\/\/\S+|\w[\w.-]*)(.*)/g).map(
          ([name, spec]): [string, string] => [
            name.includes('/') ? name : name.toLowerCase().replace(/[-_.]+/g, '-'),
            spec,
          ],
        )
      : [],
  );
}

function matchesOf(text: string, pattern: RegExp): [string, string][] {
  return [...text.matchAll(pattern)].map(([, name = '', spec = '']) => [name, spec]);
}
