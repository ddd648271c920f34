import { proxyVariables } from '../network/upstream.js';
import { withLinks } from './links.js';
import type { Isolation } from './types.js';

export function openUnconfined(): Isolation {
  return {
    async wrap({ bindings, network, env }) {
      const proxies = network.reach === 'nothing' ? {} : proxyVariables(process.env);
      return withLinks(bindings, { prefix: [], env: { ...proxies, ...env }, finish: () => [] });
    },
    async close() {},
  };
}
