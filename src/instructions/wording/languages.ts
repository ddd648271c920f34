import { chinese } from './chinese.js';
import { english } from './english.js';
import { japanese } from './japanese.js';
import type { Force, Language } from './types.js';

const LANGUAGES: Language[] = [japanese, chinese, english];

export function forceOf(prose: string): Force {
  const force = languageOf(prose).forceOf(prose);
  // An English sentence may quote a word of another script.
  return force === 'none' && /^[a-z]+ [a-z]+ /i.test(prose) ? english.forceOf(prose) : force;
}

export function forbids(prose: string): boolean {
  return /^\W{0,3}[❌🚫⛔✗]/u.test(prose) || languageOf(prose).forbids(prose) || english.forbids(prose);
}

/** Such a sentence keeps its own meaning under a heading like "Don't". */
export function namesTheRightWay(prose: string): boolean {
  return /^\W*(?:✅|(?:always|prefer|instead)\b|use \S+ (?:instead of|rather than)\b)/i.test(prose);
}

function languageOf(prose: string): Language {
  return LANGUAGES.find((language) => language.fits(prose))!;
}
