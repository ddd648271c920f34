import { distance } from 'fastest-levenshtein';

const LONG_KEY = 7;

/**
 * The known key that `key` is probably a slip for. Extra keys are allowed, so a looser likeness counts only while the
 * known key is absent: `mode` beside `model` is a key of its own.
 */
export function nearMissOf(key: string, known: readonly string[], present: readonly string[]): string | undefined {
  if (known.includes(key)) return undefined;
  const typed = lettersOf(key);
  return known.find((candidate) => {
    const wanted = lettersOf(candidate);
    const edits = sorted(typed) === sorted(wanted) ? Number(typed !== wanted) : distance(typed, wanted);
    return edits <= Number(wanted.length >= LONG_KEY) + Number(!present.includes(candidate));
  });
}

function lettersOf(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, '');
}

function sorted(letters: string): string {
  return [...letters].sort().join('');
}
