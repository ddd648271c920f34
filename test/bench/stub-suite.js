import { stringify } from 'yaml';

/** Answers at once, and rightly only where it finds the instructions. */
export const STUB_AGENT = 'if [ -f AGENTS.md ]; then echo "Run npm test."; else echo "Run make check."; fi\n';

const ruleOf = (index) => `Test part ${index} with \`npm test\`, and never with make.`;

/** The files of an ordinary suite: each case has a literal check and a regex, and both quote their rule. */
export function stubSuite({ cases, rules = cases, agent = STUB_AGENT }) {
  const caseOf = (_, index) => ({
    id: `case-${index}`,
    prompt: `How do I test part ${index}?`,
    checks: [
      { id: `names-npm-${index}`, rule: ruleOf(index), must: 'npm test' },
      { id: `no-make-${index}`, rule: ruleOf(index), must_not: { regex: '\\bmake\\s+\\w+' } },
    ],
  });
  const sectionOf = (_, index) => `${index % 5 === 0 ? `\n## Area ${index / 5}\n\n` : ''}- ${ruleOf(index)}\n`;
  return {
    'AGENTS.md': `# Rules\n${Array.from({ length: rules }, sectionOf).join('')}`,
    '.agents-bench/agent.sh': agent,
    '.agents-bench/config.yaml': stringify({ agents: { stub: { command: ['sh', '.agents-bench/agent.sh'] } } }),
    '.agents-bench/cases/all.yaml': stringify(Array.from({ length: cases }, caseOf)),
  };
}
