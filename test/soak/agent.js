import { once } from 'node:events';
import { createServer } from 'node:http';

/** Of every hundred calls. */
const ANTICS = { hang: 1, crash: 2, fork: 3, flood: 1, vandal: 2, outage: 1 };

/** Stands for a provider: numbers each call, which is the true count, and tells the agent how to misbehave. */
export async function startProvider(shuffled, hundred, onCall) {
  const antics = Object.entries(ANTICS).flatMap(([name, times]) => Array(times).fill(name));
  const round = [...antics, ...Array(Math.max(0, hundred - antics.length)).fill('plain')];
  const calls = [];
  let deck = [];
  const provider = { calls, behaves: false };
  const server = createServer((_, response) => {
    if (deck.length === 0) deck = shuffled(round);
    calls.push(provider.behaves ? 'plain' : deck.pop());
    response.end(`${calls.length - 1} ${calls.at(-1)}`);
    onCall(calls.length);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return Object.assign(provider, { host: `127.0.0.1:${server.address().port}` });
}

export const agentScript = (host) => `
set -- $(curl -s http://${host}/)
[ "$2" ] || exit 75
echo "call $1"
if grep -qs "npm test" AGENTS.md; then echo "npm test"; else echo "make check"; fi
case $2 in
  hang) trap '' TERM; sleep 1000 ;;
  crash) kill -s KILL $$ ;;
  fork) for _ in 1 2 3 4 5; do setsid sh -c 'sleep 1000 & sleep 1000' & done ;;
  flood) yes | head -c 1000000000 ;;
  vandal) rm -rf "$PWD" "$HOME" /tmp/* 2>/dev/null ;;
  outage) exit 75 ;;
esac
exit 0
`;
