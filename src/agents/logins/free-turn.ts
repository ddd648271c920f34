import { startStandIn } from '../stand-in/server.js';

/** Some CLIs refresh their login only before a request, so `run` has to send one to the stand-in model. */
export async function withFreeTurn(
  env: Record<string, string>,
  run: (standInUrl: string, env: Record<string, string>) => Promise<unknown>,
): Promise<void> {
  const standIn = await startStandIn(() => ({ text: 'OK' }));
  const unproxied = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
  try {
    await run(standIn.url, { ...env, no_proxy: unproxied, NO_PROXY: unproxied });
  } finally {
    await standIn.close();
  }
}
