/** Agents sign like this, as an author or in a trailer. A bare first name will not do, since people have those too. */
const AGENTS: [agent: string, signature: RegExp][] = [
  ['claude', /noreply@anthropic\.com|\bclaude\[bot\]|^claude (code|opus|sonnet|haiku)\b|^\[?claude code\]?/i],
  ['codex', /(codex|noreply)@openai\.com|chatgpt-codex-connector|^(openai )?codex\b/i],
  ['copilot', /copilot(-swe-agent)?(\[bot\])?@|^(github )?copilot\b/i],
  ['gemini', /gemini-(cli|code-assist)|google-labs-jules|^gemini (cli|\d)/i],
  ['opencode', /@opencode\.ai|^\[?opencode\b/i],
  ['cursor', /cursoragent@cursor\.com|^cursor\b/i],
  ['devin', /devin-ai-integration/i],
  ['aider', /@aider\.chat|\(aider\)/i],
  ['amp', /@ampcode\.com/i],
  ['openhands', /@all-hands\.dev/i],
];

const TRAILER = /^\W*(?:(?:co-authored|assisted|generated)-by:|made-with:|generated with) *(.+)/gim;

/** Names the agent that wrote a commit or helped with it. `author` is a name and an address. */
export function agentOf(author: string, body: string): string | undefined {
  const signers = [author, ...[...body.matchAll(TRAILER)].map((match) => match[1]!)];
  const known = AGENTS.find(([, signature]) => signers.some((signer) => signature.test(signer)));
  return known?.[0] ?? (/^(assisted|generated)-by:/im.test(body) ? 'other' : undefined);
}

/** A bot, such as one that updates dependencies, reads no instructions and is not a maintainer. */
export function isBot(author: string): boolean {
  return /\[bot\]/.test(author);
}
