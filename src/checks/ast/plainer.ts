import type { Edit, SgNode } from '@ast-grep/napi';
import type { Language } from './languages.js';

/**
 * Rewrites syntax that would hide a call from its pattern, or returns undefined if there is none. The parser sees the
 * arguments of a Rust macro as mere tokens, so the macro becomes a call. Unless the match must be `exact`, `a?.b<T>()`
 * also becomes `a.b()`.
 */
export function plainerCode(root: SgNode, language: Language, exact: boolean): string | undefined {
  const edits = language.name === 'rust' ? openMacros(root) : [];
  const trimmings = !exact && /\?\.|>\s*[(`;]/.test(root.text()) ? language.callTrimmings : undefined;
  const all = trimmings ? [...edits, ...trimCalls(root, trimmings)] : edits;
  return all.length > 0 ? root.commitEdits(all) : undefined;
}

function trimCalls(root: SgNode, trimmings: object): Edit[] {
  return root.findAll({ rule: trimmings }).map((node) => {
    const isMemberAccess = node.text() === '?.' && node.parent()?.kind() === 'member_expression';
    return node.replace(isMemberAccess ? '.' : node.text().replace(/[^\n]/g, ''));
  });
}

function openMacros(root: SgNode): Edit[] {
  const holders = root.findAll({
    rule: {
      any: [{ kind: 'macro_invocation' }, { kind: 'token_tree', inside: { kind: 'macro_invocation', stopBy: 'end' } }],
    },
  });
  return holders.flatMap((holder) =>
    holder.children().flatMap((bang, index, siblings) => {
      const [name, tokens] = [siblings[index - 1], siblings[index + 1]];
      const isCall =
        bang.kind() === '!' && String(name?.kind()).endsWith('identifier') && tokens?.kind() === 'token_tree';
      if (!isCall) return [];
      const brackets = tokens.children();
      const [open, close] = { '[': ['([', '])'], '{': ['({', '})'] }[brackets[0]!.text()] ?? ['(', ')'];
      // The suffix keeps `panic!()` from matching a pattern for a function called `panic`.
      return [bang.replace('_macro'), brackets[0]!.replace(open!), brackets.at(-1)!.replace(close!)];
    }),
  );
}
