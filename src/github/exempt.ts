import { isMap, isNode, isScalar, isSeq, parseDocument, type YAMLMap } from 'yaml';

/** A case file with `min_compliance: 0` on these checks. Every other character stays as it is. */
export function withExemptions(source: string, checkIds: readonly string[]): string {
  const mapsIn = (node: unknown): YAMLMap[] => (isSeq(node) ? node.items : [node]).filter((item) => isMap(item));
  const checks = mapsIn(parseDocument(source).contents)
    .flatMap((entry) => (entry.has('checks') ? mapsIn(entry.get('checks')) : [entry]))
    .filter((check) => checkIds.includes(String(check.get('id'))));
  return checks.reduceRight(exempted, source);
}

function exempted(source: string, check: YAMLMap): string {
  const threshold = check.get('min_compliance', true);
  if (isScalar(threshold) && threshold.range)
    return `${source.slice(0, threshold.range[0])}0${source.slice(threshold.range[1])}`;

  const secondKey = check.items[1]?.key;
  const at = isNode(secondKey) ? secondKey.range?.[0] : undefined;
  if (at === undefined) return source;
  const indent = source.slice(source.lastIndexOf('\n', at) + 1, at);
  const lineEnd = source.includes('\r\n') ? '\r\n' : '\n';
  const quote = source[at] === '"' ? '"' : '';
  const added = `${quote}min_compliance${quote}: 0${check.flow ? ', ' : ` # exempt from the gate until it is mended${lineEnd}${indent}`}`;
  return source.slice(0, at) + added + source.slice(at);
}
