import { isAlias, isMap, isNode, isScalar, isSeq } from 'yaml';
import type { Document, Node, Scalar } from 'yaml';

export const QUOTE_IT = "If it is meant as text, quote it: 'like this'.";
export const TOO_DEEP: [string, string] = ['This is nested over the limit of 64 levels.', 'Flatten it.'];

const MAX_DEPTH = 64;
const MAX_ALIASES = 2000;
/** These limits apply with every alias written out. */
const MAX_EXPANDED = { values: 500_000, characters: 8 * 1024 * 1024 };
const FREE_TEXT_KEYS = new Set(['prompt', 'prompts', 'rule', 'check', 'must', 'must_not', 'each', 'regex', 'judge']);
const CODE_KEYS = new Set(['regex', 'glob', 'paths', 'ast', 'run', 'setup', 'prepare', 'test_cmd', 'share']);

class Hazard {
  readonly offset: number;
  constructor(
    node: Node,
    readonly problem: string,
    readonly nextStep: string,
  ) {
    this.offset = node.range?.[0] ?? 0;
  }
}

interface Extent {
  values: number;
  characters: number;
  depth: number;
}

/** Finds valid YAML that would cost too much to expand, or that means something other than what its author typed. */
export function findHazard(document: Document, text: string): Hazard | undefined {
  const anchors = new Map<string, { node: Node; extent: Extent }>();
  const unusedAnchors = new Set<Node>();
  let aliases = 0;

  function measure(node: unknown, level: number, key: string): Extent {
    if (!isNode(node)) return { values: 1, characters: 0, depth: 0 };
    if (level > MAX_DEPTH) throw new Hazard(node, ...TOO_DEEP);
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target) throw new Hazard(node, `YAML reads *${node.source} as an alias of an earlier value.`, QUOTE_IT);
      if (++aliases > MAX_ALIASES) throw new Hazard(node, 'This is over the limit of 2,000 aliases.', 'Use fewer.');
      if (level + target.extent.depth > MAX_DEPTH) throw new Hazard(node, ...TOO_DEEP);
      unusedAnchors.delete(target.node);
      return target.extent;
    }
    // An anchor counts only once its value has ended, so that no value can hold itself.
    if (node.anchor) anchors.delete(node.anchor);
    if (isScalar(node) && FREE_TEXT_KEYS.has(key)) refuseMisquoted(node, text);
    if (isScalar(node) && CODE_KEYS.has(key)) refuseUnseen(node, key);
    const extent = { values: 1, characters: isScalar(node) ? (node.source?.length ?? 0) : 0, depth: 0 };
    for (const [childKey, child] of childrenOf(node, key)) {
      const { values, characters, depth } = measure(child, level + 1, childKey);
      extent.values += values;
      extent.characters += characters;
      extent.depth = Math.max(extent.depth, depth + 1);
    }
    if (extent.values > MAX_EXPANDED.values || extent.characters > MAX_EXPANDED.characters) {
      throw new Hazard(
        node,
        'With its aliases expanded, this is over the limit of 500,000 values or 8 MB.',
        'Use fewer aliases.',
      );
    }
    if (node.anchor) anchors.set(node.anchor, { node, extent });
    if (node.anchor && isScalar(node)) unusedAnchors.add(node);
    return extent;
  }

  function childrenOf(node: Node, key: string): [string, unknown][] {
    if (isSeq(node)) return node.items.map((item) => [key, item]);
    if (!isMap(node)) return [];
    const names = new Set<string>();
    return node.items.flatMap((pair): [string, unknown][] => {
      if (!isScalar(pair.key)) throw new Hazard(node, 'YAML reads a list or a mapping as a key here.', QUOTE_IT);
      const name = pair.key.source ?? '';
      if (names.has(name)) throw new Hazard(pair.key, `The key "${name}" is given twice.`, 'Remove one of them.');
      names.add(name);
      return [[name, pair.value]];
    });
  }

  try {
    measure(document.contents, 0, '');
  } catch (error) {
    if (error instanceof Hazard) return error;
    throw error;
  }
  const [unused] = unusedAnchors;
  return (
    unused && new Hazard(unused, `YAML reads &${unused.anchor} as an anchor, and drops it from the text.`, QUOTE_IT)
  );
}

/** `prompt: Fix issue #12` and `must_not: color #fff` lose their ends, and a word processor's quotes stay in. */
function refuseMisquoted(node: Scalar, text: string): void {
  if (node.type !== 'PLAIN' || node.value === null || !node.range) return;
  if (/^[“‘].*[”’]$/.test(node.source ?? '')) {
    throw new Hazard(
      node,
      'To YAML, curly quotes are part of the text.',
      'Use straight quotes instead, or around them.',
    );
  }
  const cut = /^[ \t]+(#[^\s#].*)/.exec(text.slice(node.range[1], node.range[1] + 200))?.[1];
  if (cut === undefined) return;
  const nextStep = 'If it belongs to the text, quote it all. If it is a comment, put a space after the "#".';
  throw new Hazard(node, `YAML drops "${cut}" as a comment.`, nextStep);
}

function refuseUnseen(node: Scalar, key: string): void {
  if (key === 'regex' && node.type?.startsWith('BLOCK') && node.source?.endsWith('\n')) {
    throw new Hazard(node, 'YAML adds a line break to the end of this regex.', 'Start it with |- or >-, or quote it.');
  }
  if (node.type !== 'QUOTE_DOUBLE' && /[\u00a0\u200b\ufeff]/.test(node.source ?? '')) {
    const nextStep = 'Retype it with plain spaces. If the character is meant, use double quotes.';
    throw new Hazard(node, `"${key}" holds a no-break or zero-width space.`, nextStep);
  }
}
