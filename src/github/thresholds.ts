import { isMap, isNode, isScalar, isSeq, parseDocument, type YAMLMap } from 'yaml';

/** Returns a case file with a `min_compliance` on these checks, given by id. Every other character stays as it is. */
export function withThresholds(source: string, thresholds: ReadonlyMap<string, number>): string {
  const mapsIn = (node: unknown): YAMLMap[] => (isSeq(node) ? node.items : [node]).filter((item) => isMap(item));
  const checks = mapsIn(parseDocument(source).contents)
    .flatMap((entry) => (entry.has('checks') ? mapsIn(entry.get('checks')) : [entry]))
    .filter((check) => thresholds.has(String(check.get('id'))));
  return checks.reduceRight(
    (text, check) => withThreshold(text, check, thresholds.get(String(check.get('id')))!),
    source,
  );
}

function withThreshold(source: string, check: YAMLMap, value: number): string {
  const threshold = check.get('min_compliance', true);
  if (isScalar(threshold) && threshold.range)
    return `${source.slice(0, threshold.range[0])}${value}${source.slice(threshold.range[1])}`;

  const secondKey = check.items[1]?.key;
  const at = isNode(secondKey) ? secondKey.range?.[0] : undefined;
  if (at === undefined) return source;
  const indent = source.slice(source.lastIndexOf('\n', at) + 1, at);
  const lineEnd = source.includes('\r\n') ? '\r\n' : '\n';
  const quote = source[at] === '"' ? '"' : '';
  const note = value === 0 ? 'exempt from the gate until it is mended' : 'lowered until it is mended';
  const added = `${quote}min_compliance${quote}: ${value}${check.flow ? ', ' : ` # ${note}${lineEnd}${indent}`}`;
  return source.slice(0, at) + added + source.slice(at);
}
