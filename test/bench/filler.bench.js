// The time to build padding from the bundled fillers, against an ordinary suite's checks.
import { bundledFillers } from '../../dist/fillers/bundled.js';
import { paddingFilterFor } from '../../dist/fillers/filter.js';
import { buildPadding } from '../../dist/fillers/padding.js';
import { parseCases } from '../../dist/suite/cases.js';
import { loadTokenCounter } from '../../dist/text/tokens.js';
import { figure, seconds, times } from './figures.js';
import { stubSuite } from './stub-suite.js';

const cases = parseCases(stubSuite({ cases: 10 })['.agents-bench/cases/all.yaml'], 'all.yaml');
const checks = cases.flatMap((entry) => entry.checks);
const began = performance.now();
const settings = { mode: 'prompt', filter: paddingFilterFor(checks, []), count: await loadTokenCounter() };
figure('Loading the encoder, once a run', (performance.now() - began) / 1000, { format: seconds });

const [usual, tenfold] = [50_000, 500_000].map((depth) =>
  Math.max(
    ...bundledFillers(1).map((filler) => {
      const start = performance.now();
      buildPadding(filler, depth, settings);
      return (performance.now() - start) / 1000;
    }),
  ),
);
figure('50k tokens, the slowest filler', usual, { format: seconds, atMost: 1 });
figure('500k tokens, the slowest filler', tenfold, { format: seconds });
figure('  Against 50k (linear is 10x)', tenfold / usual, { format: times, atMost: 12 });
