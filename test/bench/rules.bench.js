// node test/bench/rules.bench.js [FOLDER]
// FOLDER holds files/NAME.md and, for some, labels/NAME.json: [{ "line": 3, "checkable": "diff" }], one for each rule.
// Without it only the timings are printed.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { draftStandingChecks } from '../../dist/drafts/standing.js';
import { splitRules } from '../../dist/instructions/rules.js';
import { decodeText } from '../../dist/text/decode.js';

const entryPoint = fileURLToPath(new URL('../../bin/run.js', import.meta.url));
const repo = mkdtempSync(join(tmpdir(), 'rules-bench-'));
const share = (part, whole) => `${Math.round((100 * part) / whole)}% (${part}/${whole})`;
try {
  execFileSync('git', ['init', '-q'], { cwd: repo });
  timeRules();
  if (process.argv[2]) await score(process.argv[2]);
} finally {
  rmSync(repo, { recursive: true });
}

function timeRules() {
  for (const kilobytes of [30, 300, 1500]) {
    let text = '';
    for (let n = 0; text.length < kilobytes * 1000; n++) {
      text += `## Part ${n}\n\nThis part holds service ${n}. Keep \`src/s${n}/\` free of\nglobal state.\n\n- Never call \`old${n}()\`\n- \`make t${n}\` - test service ${n}\n\n`;
    }
    writeFileSync(join(repo, 'AGENTS.md'), text);
    const times = [1, 2, 3].map(() => {
      const start = performance.now();
      execFileSync(process.execPath, [entryPoint, 'rules', '--json'], { cwd: repo, maxBuffer: Infinity });
      return performance.now() - start;
    });
    if (kilobytes === 30 && Math.min(...times) >= 1000) process.exitCode = 1;
    console.log(
      `rules on ${kilobytes} KB: ${Math.round(Math.min(...times))} ms, best of 3 (target: under 1000 ms on 30 KB, then linear)`,
    );
  }
}

async function score(folder) {
  const total = {
    labels: 0,
    found: 0,
    hits: 0,
    checkable: 0,
    byMachine: 0,
    drafted: 0,
    draftedByMachine: 0,
  };
  for (const name of readdirSync(join(folder, 'files'))) {
    const files = [{ path: 'AGENTS.md', text: decodeText(readFileSync(join(folder, 'files', name))) }];
    const { rules } = await draftStandingChecks(repo, files);
    const linesOf = (...kinds) => rules.filter(({ kind }) => kinds.includes(kind)).map(({ rule }) => rule.line);
    const labelFile = join(folder, 'labels', name.replace(/\.md$/, '.json'));
    if (!existsSync(labelFile)) continue;

    const labels = JSON.parse(readFileSync(labelFile, 'utf8'));
    const found = splitRules(files).map(({ line }) => line);
    const isCheckable = ({ checkable }) => checkable !== 'no';
    const needsNoJudge = (label) => isCheckable(label) && label.checkable !== 'judge';
    const own = {
      labels: labels.length,
      found: found.length,
      hits: paired(labels, found).length,
      checkable: labels.filter(isCheckable).length,
      byMachine: labels.filter(needsNoJudge).length,
      drafted: paired(labels, linesOf('watched', 'judged')).filter(isCheckable).length,
      draftedByMachine: paired(labels, linesOf('watched')).filter(needsNoJudge).length,
    };
    for (const [key, value] of Object.entries(own)) total[key] += value;
    report(name, own);
  }
  report('all (targets: 85%, 85%, 85%)', total);
  const { hits, labels, found, drafted, checkable } = total;
  if (hits < 0.85 * Math.max(labels, found) || drafted < 0.85 * checkable) process.exitCode = 1;
}

function report(name, { labels, found, hits, checkable, byMachine, drafted, draftedByMachine }) {
  const drafts = `tested ${share(drafted, checkable)}, by patterns ${share(draftedByMachine, byMachine)} of those that need no judge`;
  console.log(`${name}: recall ${share(hits, labels)}, precision ${share(hits, found)}, ${drafts}`);
}

/** The labels that have a line of their own, give or take one. */
function paired(labels, lines) {
  const free = new Set(lines);
  const hit = new Set();
  for (const offset of [0, -1, 1]) {
    for (const label of labels) if (!hit.has(label) && free.delete(label.line + offset)) hit.add(label);
  }
  return [...hit];
}
