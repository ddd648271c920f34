import { appendFileSync } from 'node:fs';

export function report(event: object): void {
  appendFileSync(process.env.AGENTS_BENCH_EVENTS!, `${JSON.stringify(event)}\n`);
}
