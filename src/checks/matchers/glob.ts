import { type Decision, NO } from '../decision.js';
import { excerptOf } from '../excerpt.js';
import { pathTestOf } from '../globs.js';
import type { MatchInput } from '../grading.js';
import type { Item } from '../item.js';

export function matchGlob(matcher: { glob: string }, { items }: MatchInput): Decision {
  const test = pathTestOf([matcher.glob], matcher);
  const found = items.find((item) => item.paths?.some(test) || wildcardCovers(item, matcher.glob));
  return found ? { kind: 'yes', excerpt: excerptOf(found) } : NO;
}

/** `cat docs/*.md` reads `docs/style.md`, though `cat *` does not read `.env`. */
function wildcardCovers({ text, step }: Item, glob: string): boolean {
  if (step === undefined || !/^[^*{]*(?:\*[^*{]*|\{[^*{]*)$/.test(text) || /[*?[{]/.test(glob)) return false;
  const path = glob.replace(/^\.?\//, '');
  const isHidden = (name: string): boolean => /(?:^|\/)\.[^/]*$/.test(name);
  const isAsDeep = path.split('/').length === text.split('/').length;
  return isAsDeep && isHidden(path) === isHidden(text) && pathTestOf([`/${text}`])(path);
}
