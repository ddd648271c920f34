import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { inTurn, startStandIn } from '../../../dist/agents/stand-in/server.js';

const job = process.argv[2];
const { args, scripts, variables } = JSON.parse(readFileSync(job, 'utf8'));
const standIn = await startStandIn((request) => {
  const script = scripts.find(({ when = [] }) => when.every((text) => request.text.includes(text)));
  return inTurn(script?.steps ?? [{ text: 'OK' }])(request);
});
const env = { ...process.env, ...JSON.parse(JSON.stringify(variables).replaceAll('$STAND_IN', standIn.url)) };
const [code] = await once(spawn(process.execPath, args, { env, stdio: 'inherit' }), 'exit');
await standIn.close();
writeFileSync(job, JSON.stringify({ requests: standIn.requests }));
process.exitCode = code ?? 1;
