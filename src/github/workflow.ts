import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Document, parse } from 'yaml';
import { DEFAULT_MIN_COMPLIANCE } from '../experiments/suite-gate.js';
import { AGENT_CONFIG_PATHS, isAgentConfig, isInstructionPath } from '../instructions/names.js';
import { packageRoot } from '../package.js';
import { TOOL_ARCHIVE } from './tool-archive.js';

export const WORKFLOW_FILE = '.github/workflows/agents-bench.yml';

export interface WorkflowSettings {
  agent: string;
  /** This agent answers `judge` questions, so it is installed too. */
  judge: string;
  model?: string;
  budget: number;
  secrets: string[];
  /** A change to one of these files starts the workflow. Those under the usual names need not be listed. */
  watched: string[];
  /** This is the folder that holds `.agents-bench`, from the repo root. */
  suiteHome: string;
  /** Installs the repo's own dependencies, so that trials can share them. */
  install?: string;
  exempt: string[];
}

interface Step {
  name: string;
  env?: Record<string, string>;
  with?: { path: string };
  'working-directory'?: string;
}

const ALWAYS_WATCHED = [
  '**/AGENTS.md',
  '**/CLAUDE.md',
  '**/GEMINI.md',
  '.github/*instructions*',
  '.github/instructions/**',
  ...AGENT_CONFIG_PATHS.map((path) => `**/${path.replace(/\/$/, '/**')}`),
];
const NOT_FROM_A_FORK =
  "github.event_name != 'pull_request' || (github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]')";

/** The steps of action.yml, written out, so that the workflow depends on no repository but the user's. */
export function workflowOf(settings: WorkflowSettings): string {
  const { watched, suiteHome, install, secrets, exempt } = settings;
  const isCovered = (path: string): boolean =>
    (isInstructionPath(path) && /(^|\/)(AGENTS|CLAUDE|GEMINI)\.md$/.test(path)) || isAgentConfig(dirname(path));
  const escaped = (path: string): string => path.replace(/[*?+[\]!\\]/g, '\\$&');
  const others = [...new Set(watched)].filter((path) => !isCovered(path));
  // A skill that is kept elsewhere and linked may gain files, so its whole folder is watched.
  const skills = others.filter((path) => path.endsWith('/SKILL.md')).map((path) => `${dirname(path)}/`);
  const files = others.filter((path) => !skills.some((folder) => path.startsWith(folder)));
  const own = [...files.map(escaped), ...skills.map((folder) => `${escaped(folder)}**`)];
  const paths = [...ALWAYS_WATCHED, ...own, join(escaped(suiteHome), '.agents-bench/**'), WORKFLOW_FILE];
  const workflow = {
    name: 'agents-bench',
    on: {
      pull_request: { paths },
      push: { branches: ['main', 'master'], paths },
      schedule: [{ cron: '17 6 * * 1' }],
      workflow_dispatch: {},
    },
    permissions: { contents: 'read', actions: 'read' },
    concurrency: { group: 'agents-bench-${{ github.ref }}', 'cancel-in-progress': true },
    jobs: {
      gate: {
        if: NOT_FROM_A_FORK,
        'runs-on': 'ubuntu-latest',
        steps: [
          { uses: 'actions/checkout@v5', with: { 'fetch-depth': 0, 'persist-credentials': false } },
          { uses: 'actions/setup-node@v6', with: { 'node-version': 24 } },
          ...(install ? [{ name: "Install the repo's dependencies", run: install }] : []),
          ...actionSteps(settings).map((step) => inFolder(suiteHome, step)),
        ],
      },
    },
  };
  const document = new Document(workflow, { aliasDuplicateObjects: false });
  document.commentBefore = [
    ' Gates on the rules of the instruction files, when they, skills or hooks change, and every Monday. It never runs for a fork.',
    ...(secrets.length > 0 ? [` It needs these repository secrets: ${secrets.join(', ')}.`] : []),
    ...(exempt.length > 0 ? [` Exempt to begin with, by min_compliance: 0 in their cases: ${exempt.join(', ')}.`] : []),
  ].join('\n');
  return document.toString({ lineWidth: 0 });
}

function actionSteps({ agent, judge, model = '', budget, secrets }: WorkflowSettings): Step[] {
  const values: Record<string, string> = {
    'inputs.agent': agent,
    'inputs.model': model,
    'inputs.min-compliance': String(DEFAULT_MIN_COMPLIANCE),
    'inputs.budget': String(budget),
    'inputs.artifact': 'agents-bench',
    'github.action_path': `./${TOOL_ARCHIVE}`,
  };
  const fill = (_: unknown, value: unknown): unknown =>
    typeof value === 'string'
      ? value.replace(/\$\{\{ ([\w.-]+) \}\}/g, (whole, name: string) => values[name] ?? whole)
      : value;
  const action = parse(readFileSync(join(packageRoot, 'action.yml'), 'utf8'), fill) as { runs: { steps: Step[] } };
  const keys = Object.fromEntries(secrets.map((name) => [name, `\${{ secrets.${name} }}`]));
  const moreEnv: Record<string, Record<string, string>> = {
    'Install agents-bench and the agent': { AGENT: [...new Set([agent, judge])].join(',') },
    'Run the gate': keys,
  };
  // The job's own condition stands in for the first step, and only the gate is given the keys.
  return action.runs.steps
    .slice(1)
    .map((step) => (step.name in moreEnv ? { ...step, env: { ...step.env, ...moreEnv[step.name] } } : step));
}

/** The action's steps are written for a suite at the repo root. */
function inFolder(folder: string, step: Step): Step {
  if (folder === '.') return step;
  if (!step.with) return { ...step, 'working-directory': folder };
  const path = step.with.path.replace(/\.agents-bench/g, (name) => join(folder, name));
  return { ...step, with: { ...step.with, path } };
}
