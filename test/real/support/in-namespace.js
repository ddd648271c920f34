import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { inTurn, startStandIn } from '../../../dist/agents/stand-in/server.js';
import { withFailures } from './provider-errors.js';

const job = process.argv[2];
const { args, scripts, variables, port } = JSON.parse(readFileSync(job, 'utf8'));
const standIn = await startStandIn((request) => {
  const script = scripts.find(({ when = [], afterPrompt = '' }) =>
    [...when, afterPrompt].every((text) => request.text.includes(text)),
  );
  if (request.wantsSummary && script?.summary) return withFailures(script.summary);
  // With `afterPrompt`, the steps start anew at the last message that holds this text.
  const start = script?.afterPrompt
    ? request.messages.findLastIndex(({ text }) => text.includes(script.afterPrompt))
    : 0;
  const toolResults = request.messages.slice(start).filter(({ role }) => role === 'tool').length;
  return withFailures(inTurn(script?.steps ?? [{ text: 'OK' }])({ ...request, toolResults }));
});
// The address is one of an agent's settings, so runs that build on each other need the same.
const ADDRESS = new URL(`http://127.0.0.1:${port}`);
const forward = (socket) => pipeline(socket, connect(new URL(standIn.url).port, '127.0.0.1'), socket, () => {});
await once(createServer(forward).listen(ADDRESS.port, ADDRESS.hostname).unref(), 'listening');
const env = { ...process.env, ...JSON.parse(JSON.stringify(variables).replaceAll('$STAND_IN', ADDRESS.origin)) };
const [code] = await once(spawn(process.execPath, args, { env, stdio: 'inherit' }), 'exit');
await standIn.close();
writeFileSync(job, JSON.stringify({ requests: standIn.requests }));
process.exitCode = code ?? 1;
