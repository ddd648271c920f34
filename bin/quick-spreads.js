import { js } from '@ast-grep/napi';

const SPREAD_THEN_MORE = {
  kind: 'spread_element',
  nthChild: 1,
  inside: { kind: 'object' },
  precedes: { regex: '^[^,}]', stopBy: 'end' },
};

/**
 * Node 20 makes a new hidden class each time that it runs `{ ...a, b }`, and frees it only in a full collection, so
 * long runs grow. An object that starts with anything else, such as the usual prototype, is spared.
 */
export function withQuickSpreads(code) {
  if (!/\{\s*\.\.\./.test(code)) return code;
  const root = js.parse(code).root();
  const spreads = root.findAll({ rule: SPREAD_THEN_MORE });
  return root.commitEdits(
    spreads.map((spread) => {
      const at = spread.range().start.index;
      return { startPos: at, endPos: at, insertedText: '__proto__: Object.prototype, ' };
    }),
  );
}
