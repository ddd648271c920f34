import { messageOf } from '../../errors.js';
import { decodeText } from '../../text/decode.js';
import { jestJson } from './jest-json.js';
import { goJson } from './go-json.js';
import { junit } from './junit.js';
import { libtest } from './libtest.js';
import { tap } from './tap.js';
import type { TestResult } from './types.js';

const FORMATS = [junit, goJson, jestJson, libtest, tap];
const MOST_BYTES = 64 * 2 ** 20;

/** Only individual test results count. The totals that a report states never add a pass. */
export function parseReport(bytes: Buffer): { tests: TestResult[]; messages?: string } | { problem: string } {
  if (bytes.length > MOST_BYTES) return { problem: 'the test report is over 64 MiB' };
  const text = decodeText(bytes);
  const format = FORMATS.find(({ signature }) => signature.test(text));
  if (!format)
    return { problem: 'the test report is not JUnit, Jest JSON or TAP, nor from go test -json or cargo test' };
  try {
    return { tests: format.parse(text), messages: format.messages?.(text) };
  } catch (error) {
    return { problem: `the test report is not valid ${format.name}: ${messageOf(error)}` };
  }
}
