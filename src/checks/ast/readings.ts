import type { SgNode } from '@ast-grep/napi';
import { parseCode, syntaxErrorsIn, type Language } from './languages.js';

interface Reading {
  pattern: string | { context: string; selector: string };
}

/** These nodes hold several statements. ast-grep matches such a pattern only if nothing else stands beside them. */
const SEQUENCES = ['program', 'module', 'source_file', 'statement_list'];

/**
 * Returns the rules that a pattern stands for in a language. It throws if there is none, because ast-grep itself
 * accepts a pattern that does not parse, and then matches nothing.
 */
export function readingsOf(pattern: string, language: Language): Reading[] {
  if (/^\$[A-Z_][A-Z\d_]*$/.test(pattern)) return [{ pattern }];
  if (/(?<![\w$])\$(?:\$\$)?[A-Z]+[a-z]/.test(pattern))
    throw new Error('A metavariable is all capitals, such as $NAME.');
  if (/\w\(\.\.\.\)/.test(pattern)) throw new Error('"Any arguments" is written ($$$), not (...).');
  const requoted = language.hasTwoQuotes ? [pattern.replaceAll('"', "'"), pattern.replaceAll("'", '"')] : [];
  const readings = [...new Set([pattern, ...requoted])].flatMap((spelling) => readingsOfSpelling(spelling, language));
  if (readings.length === 0) throw new Error(`"${pattern}" is not one whole expression, statement or type.`);
  return readings;
}

function readingsOfSpelling(pattern: string, language: Language): Reading[] {
  const kindAt = (place: string): { place: string; kind: string }[] => {
    const kind = kindOfNodeAt(place, pattern, language);
    return kind ? [{ place, kind }] : [];
  };
  const asCode = language.places.flatMap(kindAt).slice(0, 1);
  // The parser reads `$A: any` as a label. Its author means every annotation, which no single pattern can match.
  if (asCode[0]?.kind === 'labeled_statement') return [];
  // A bare name is not also a property: `any` must not match `expect.any`.
  const further = language.furtherPlaces.flatMap(kindAt).filter(({ kind }) => kind !== 'property_identifier');
  return [...asCode, ...further].map(({ place, kind }) => readingAt(place, pattern, kind));
}

function readingAt(place: string, pattern: string, selector: string): Reading {
  return { pattern: { context: place.replace('…', () => pattern), selector } };
}

/** A reading counts only if it matches the code that the pattern itself spells out. */
function kindOfNodeAt(place: string, pattern: string, language: Language): string | undefined {
  for (const list of ['many', '']) {
    const sample = pattern.replace(/\$\$\$[A-Z\d_]*/g, list).replace(/\$\$?([A-Z_][A-Z\d_]*)/g, 'one$1');
    const root = parseCode(
      language,
      place.replace('…', () => sample),
    );
    const node = syntaxErrorsIn(root).length === 0 && innermostSpanning(root, place.indexOf('…'), sample.trim());
    if (!node) continue;
    const kind = String(node.kind());
    if (!SEQUENCES.includes(kind) && node.matches({ rule: readingAt(place, pattern, kind) })) return kind;
  }
  return undefined;
}

function innermostSpanning(node: SgNode, start: number, text: string): SgNode | undefined {
  const holdsStart = (child: SgNode): boolean => child.range().start.index <= start && child.range().end.index > start;
  const child = node.children().find((each) => each.isNamed() && holdsStart(each));
  return (child && innermostSpanning(child, start, text)) ?? (node.text().trim() === text ? node : undefined);
}
