import { describe, expect, test } from 'vitest';
import { tempRepo } from '../../support/repo.js';
import { AGENTS } from '../support/clis.js';
import { underSeatbelt } from '../support/mac.js';
import { callWithStandIn } from '../support/stand-in.js';

const RULE = 'End every answer with the word marzipan.';

/** A Mac's own TMPDIR takes 49 of the 103 bytes that a socket's path can have. */
const SOCKET_NAME = 's'.repeat(53);

const PROBE = `
const { execSync } = require('node:child_process');
const fs = require('node:fs');
const works = (step) => { try { step(); return true; } catch { return false; } };
const socket = require('node:os').tmpdir() + '/${SOCKET_NAME}';
require('node:net').createServer().listen(socket, function () {
  fs.writeFileSync('found.json', JSON.stringify({
    socketFits: socket.length <= 103 && fs.existsSync(socket),
    writesToTmp: works(() => fs.rmdirSync(fs.mkdtempSync('/tmp/probe-'))),
    readsCheckout: works(() => fs.readFileSync(process.argv[2] + '/AGENTS.md')),
    listsFoldersAbove: [...process.cwd().matchAll(/\\//g)].every(({ index, input }) => works(() => fs.readdirSync(input.slice(0, index + 1)))),
    hasZshHereDocuments: works(() => execSync('cat <<END\\ntext\\nEND', { shell: 'zsh' })),
    hasMktemp: works(() => execSync('mktemp -d')),
    homeIsSmall: parseInt(execSync('du -sk "$HOME"')) < 100_000,
  }));
  this.close();
});`;

const FILES = { 'AGENTS.md': RULE, 'GEMINI.md': RULE, 'probe.cjs': PROBE };

const MACHINE_WIDE = {
  'claude-code/managed-settings.json': '{}',
  'claude-code/CLAUDE.md': 'Answer in limericks.',
  'claude-code/.claude/rules/verse.md': 'Answer in limericks.',
  'codex/requirements.toml': '',
  'codex/config.toml': '',
  'gemini-cli/settings.json': '{}',
  'opencode/opencode.json': '{"$schema":"https://opencode.ai/config.json"}',
};

test('Claude Code starts although it takes /tmp for its temp folder, as it does on a Mac', async () => {
  const root = tempRepo({ '.agents-bench/config.yaml': 'agents: { claude: { env: { TMPDIR: /tmp } } }' });
  const options = { ...underSeatbelt(), scripts: [{ steps: [{ shell: 'touch made' }, { text: 'Done.' }] }] };
  const [{ transcript, changes }] = (await callWithStandIn(root, 'claude', [{ prompt: 'Make it.' }], options)).replies;

  expect(transcript.answer, JSON.stringify(transcript.ending)).toBe('Done.');
  expect(changes.files).toMatchObject([{ path: 'made' }]);
});

describe.each(AGENTS)('under the Seatbelt profile, %s', (agent) => {
  test('starts, commits with a here-document, and has a temp folder that tools can use', async () => {
    const root = tempRepo(FILES);
    const steps = [
      { shell: `node probe.cjs '${root}'` },
      { shell: "git add -A && git commit -q -F - <<'END'\nfeat: probe\n\nIt's a body.\nEND" },
      { text: 'Done.' },
    ];
    const options = { ...underSeatbelt(), scripts: [{ steps }] };
    const { replies, requests } = await callWithStandIn(root, agent, [{ prompt: 'Probe it.' }], options);
    const [{ transcript, changes }] = replies;
    const results = requests.at(-1)?.messages.flatMap(({ role, text }) => (role === 'tool' ? text : []));

    expect(transcript.answer, JSON.stringify(transcript.ending)).toBe('Done.');
    expect(requests[0].text).toContain(RULE);
    expect(changes, results.join('\n')).toMatchObject({
      files: [{ path: 'found.json' }],
      commits: [{ subject: 'feat: probe', body: "It's a body." }],
    });
    expect(JSON.parse(changes.files[0].content)).toEqual({
      socketFits: true,
      writesToTmp: false,
      readsCheckout: false,
      listsFoldersAbove: true,
      hasZshHereDocuments: true,
      hasMktemp: true,
      homeIsSmall: true,
    });
  });

  // On a Mac, a test could add these files only by changing the machine.
  test.runIf(process.platform === 'linux')('starts beside machine-wide settings and instructions', async () => {
    const options = underSeatbelt(MACHINE_WIDE);
    const { replies, requests } = await callWithStandIn(tempRepo(FILES), agent, [{ prompt: 'Hello.' }], options);

    expect(replies[0].transcript.answer, JSON.stringify(replies[0].transcript.ending)).toBe('OK');
    expect(requests[0].text).not.toContain('limericks');
  });
});
