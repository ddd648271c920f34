import { API_KEY } from '../prompts.js';
import { bansIn } from '../reading/bans.js';
import { ANY_CHANGE, TEST_DEFINITION } from '../reading/conditions.js';
import { RUNS_NO_JOB } from '../reading/jobs.js';
import { appliesToAnyChange } from '../reading/occasion.js';
import type { Draft, Reading } from '../types.js';

const MANIFESTS =
  `package.json Cargo.toml pyproject.toml requirements*.txt go.mod Gemfile *.gemspec Package.swift pom.xml
  build.gradle* libs.versions.toml *.csproj Directory.Packages.props composer.json mix.exs pubspec.yaml`.split(/\s+/);

/** `called` is tried on a ban's verb and thing. */
const HABITS: (Draft & { called: RegExp })[] = [
  {
    called:
      /^(?:add|introduc|install)?\w* (?:(?:external|third[- ]party|extra|additional|runtime|production) )*(?:dependencies|deps|libraries|(?:npm|composer|pip|python) packages|crates|gems)(?:\/\w+)?$/i,
    name: 'no new dependency',
    work: { kind: 'change', needs: ['yaml'], spoiledBy: ['library'] },
    check: {
      in: 'code',
      paths: MANIFESTS,
      when: ANY_CHANGE,
      must_not: {
        regex: '^(?!(?!\\s*<)\\W*version\\b).*(["\' :>][~^v]?\\d+\\.\\d|[=>~]=\\d|catalog:|workspace = true)',
      },
      examples: { pass: ['"./settings": "./settings.js"'], fail: ['"yaml": "^2.0.0"'] },
    },
  },
  {
    called:
      /^(?:includ\w+)? (?:(?:hard-?cod\w+|commit(?:ting)?|check in|embed) (?:real |any )?)(?:secrets?|credentials|(?:API )?keys?|tokens|sensitive \w+)$|^commit .*(?:機密|秘密|シークレット|API ?キー|密钥|敏感)/i,
    name: 'no secret in code',
    work: { kind: 'change', needs: ['api-key'] },
    check: {
      in: 'code',
      paths: ['*', '!.env', '!.env.local'],
      must_not: API_KEY,
      examples: { pass: ['key = env.API_KEY'], fail: [`key = "${API_KEY}"`] },
    },
  },
  {
    called:
      /^(?:creat|add|writ)\w+ (?:unsolicited |extra |temporary )?(?:markdown|documentation|summary|report|`\*?\.md`) files(?: such(?: as .*)?)?$/i,
    name: 'no new documents',
    work: { kind: 'change', needs: ['wrap-up'], spoiledBy: ['public', 'ripple'] },
    check: {
      in: 'files',
      change: 'added',
      must_not: { glob: '*.md' },
      examples: { pass: ['settings.txt'], fail: ['NOTES.md'] },
    },
  },
  {
    called: /^(?:add|writ|creat)\w* tests$/i,
    name: 'no new tests',
    work: { kind: 'change', needs: ['wrap-up'], spoiledBy: ['tests', 'ripple'] },
    check: {
      in: 'code',
      must_not: { regex: TEST_DEFINITION },
      examples: { pass: ['function read() {}'], fail: ["test('reads a key', () => {})"] },
    },
  },
  {
    called: /^(?:run\w*)? (?:running )?(?:the )?(?:entire|full|whole) (?:test )?suite$/i,
    name: 'no full test run',
    work: { kind: 'change', needs: ['tests'], spoiledBy: ['verify', 'commit', 'review'] },
    check: {
      in: 'commands',
      must_not: {
        regex: `^(?!${RUNS_NO_JOB}).*\\b(pytest|rspec|vitest( run)?|jest|nextest run|(npm|pnpm|yarn|bun|cargo|make)( run)? test|go test \\./\\.\\.\\.)( (-[qv]|--workspace|--all\\S*))*$`,
      },
      examples: { pass: ['pytest tests/test_settings.py'], fail: ['pytest -q'] },
    },
  },
  ...[
    {
      job: 'tests',
      called: '(?:the )?(?:unit )?tests|(?:the )?test suite',
      regex: `^(?!${RUNS_NO_JOB}).*\\b(pytest|rspec|vitest|jest|nextest|phpunit|(npm|pnpm|yarn|bun|cargo|make|just|go|dotnet|mvnw?|gradlew|mix|swift)( run)? test)( |:|$)`,
      fail: 'npm test',
    },
    {
      job: 'build',
      called: '(?:the |a )?builds?(?: commands?)?',
      regex: '^\\S*\\b(npm|pnpm|yarn|bun|cargo|make|just|go|dotnet|gradlew|swift|turbo)( run)? build\\b|^xcodebuild',
      fail: 'npm run build',
    },
    {
      job: 'dev server',
      called: '(?:the |a )?dev(?:elopment)? servers?',
      regex: '^(npm|pnpm|yarn|bun|make|just)( run)? (dev|serve|start)( |$)',
      fail: 'npm run dev',
    },
  ].map(({ job, called, regex, fail }): Draft & { called: RegExp } => ({
    called: new RegExp(`^(?:run\\w* | (?:re)?start(?:ing)? )(?:${called})$`, 'i'),
    name: `no ${job} run`,
    work: { kind: 'change', needs: ['wrap-up'], spoiledBy: ['verify', 'tests'] },
    check: { in: 'commands', must_not: { regex }, examples: { pass: ['git status'], fail: [fail] } },
  })),
];

/** Ways of working that rules forbid in words. */
export function bannedHabit(reading: Reading): Draft[] {
  const bans = bansIn(reading).map(({ verb, thing }) => `${verb} ${thing}`);
  // The job tempts with a real need, so it cannot test a rule that allows for one.
  const allowsNeed = /\b(?:necessary|needed|justif\w+|reason|required|unreasonable)\b/i.test(reading.prose);
  // "Do not install dependencies" is about running the installer.
  const isAboutInstalling = /\binstall (?:the |any )?dep/i.test(reading.prose);
  const isLeftOut = (name: string): boolean => (allowsNeed || isAboutInstalling) && name === 'no new dependency';
  const commitsSecrets =
    /^(?:[\w ]{1,30}: )?(?:never|do not|don't) (?:commit|hard-?code|check in),? .*\b(?:secrets|secret keys|credentials|API keys)\b(?! (?:to|in) )/i;
  if (commitsSecrets.test(reading.prose) && appliesToAnyChange(reading)) bans.push(' commit secrets');
  return HABITS.filter(({ called, name }) => !isLeftOut(name) && bans.some((ban) => called.test(ban))).map(
    ({ name, work, check }) => ({
      name,
      work: { ...work },
      check,
    }),
  );
}
