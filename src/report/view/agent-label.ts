import type { AgentIdentity } from '../../agents/types.js';

export function agentLabel(agent: AgentIdentity & { answeredBy?: string[] }): string {
  const { key, kind, version, model, defaultModel, answeredBy = [], effort, simulated } = agent;
  const models = answeredBy.join(' and ') || (model ?? defaultModel ?? (kind !== 'command' && 'a model of its choice'));
  const real = [version, models, effort && `${effort} effort`].filter(Boolean);
  const details = simulated ? (key.includes('simulated') ? [] : ['simulated']) : real;
  return details.length === 0 ? key : `${key} (${details.join(', ')})`;
}
