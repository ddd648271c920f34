/** A test runner whose report can be worked out from a command that calls it. */
export interface Runner {
  name: string;
  call: RegExp;
  /** These words go after the call, and make it write to `report`. */
  flags(report: string): string;
  /** These flags of the user's would spoil the report, and are removed. */
  unwanted?: RegExp;
  /** The runner ignores `report`, and writes files whose paths match these patterns of `find`. */
  writes?: string[];
}

const TO_TERMINAL = '--test-reporter=spec --test-reporter-destination=stdout';

export const RUNNERS: Runner[] = [
  {
    name: 'jest',
    call: callOf('jest(?:\\.js)?|react-scripts test'),
    flags: (report) => `--json --outputFile=${report}`,
  },
  {
    name: 'vitest',
    call: callOf('vitest(?:\\.mjs)?(?: run)?'),
    flags: (report) => `--reporter=default --reporter=json --outputFile.json=${report}`,
  },
  {
    name: 'node --test',
    call: callOf('(?:node|tsx) (?:[^;&|\\n]*? )?--test'),
    flags: (report) => `--test-reporter=tap --test-reporter-destination=${report} ${TO_TERMINAL}`,
    unwanted: / --test-reporter(?:-destination)?[= ]\S+/g,
  },
  { name: 'pytest', call: callOf('py\\.?test'), flags: (report) => `--junitxml=${report}` },
  { name: 'go test', call: callOf('go test'), flags: (report) => `-json >>${report}` },
  {
    name: 'cargo test',
    call: callOf('cargo (?:\\+\\S+ )?test'),
    flags: (report) => `--no-fail-fast >>${report}`,
    unwanted: /(?<=\bcargo [^;&|\n]*) (?:-q|--quiet|--no-fail-fast)(?=$|[\s;&|)])/g,
  },
  {
    name: 'Maven',
    call: callOf('mvnw?'),
    flags: () => '--batch-mode --offline -Dmaven.test.failure.ignore=true',
    writes: ['*/surefire-reports/TEST-*.xml', '*/failsafe-reports/TEST-*.xml'],
  },
];

export const RUNNER_NAMES = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
  RUNNERS.map(({ name }) => name),
);

/** Tests run with no network, and go on after a package has failed. pnpm 11 reads its settings under a new prefix. */
export const RUNNER_VARIABLES: Record<string, string> = {
  CI: 'true',
  CARGO_NET_OFFLINE: 'true',
  UV_OFFLINE: 'true',
  npm_config_bail: 'false',
  pnpm_config_bail: 'false',
  npm_config_manage_package_manager_versions: 'false',
};

/** A script or a package may be named after a runner. */
function callOf(program: string): RegExp {
  const naming = '(?:npm run|--filter|-F|workspace) ';
  return new RegExp(`(?<=^|[\\s;&|(/])(?<!${naming})(?:${program})(?=$|[\\s;&|)])`, 'g');
}
