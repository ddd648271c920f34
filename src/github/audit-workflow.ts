import { Document } from 'yaml';
import { TOOL_ARCHIVE } from './tool-archive.js';

export const AUDIT_WORKFLOW_FILE = '.github/workflows/agents-bench-audit.yml';

/** It holds no key and can only read, so it is safe for pull requests from forks too. */
export function auditWorkflowOf(suiteHome: string): string {
  const document = new Document({
    name: 'agents-bench audit',
    on: { pull_request: {} },
    permissions: { contents: 'read' },
    jobs: {
      audit: {
        'runs-on': 'ubuntu-latest',
        defaults: { run: { 'working-directory': suiteHome } },
        steps: [
          { uses: 'actions/checkout@v5', with: { 'fetch-depth': 0, 'persist-credentials': false } },
          { uses: 'actions/setup-node@v6', with: { 'node-version': 24 } },
          { name: 'Install agents-bench', run: `npm install --global ./${TOOL_ARCHIVE}` },
          { name: 'Grade the change', run: 'agents-bench audit --diff "origin/$GITHUB_BASE_REF"' },
        ],
      },
    },
  });
  document.commentBefore = ' Fails a pull request that breaks a standing check. It calls no agent and needs no key.';
  return document.toString({ lineWidth: 0 });
}
