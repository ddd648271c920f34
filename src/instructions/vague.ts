import type { Passage } from './passages.js';

const MATTER_OF_TASTE =
  /\b(?:clean(?! up)|clear(?:ly)?(?! \w+s\b)|good|best practices?|appropriate(?:ly)?|proper(?:ly)?|readab\w+|maintainab\w+|simple|elegant|idiomatic|meaningful|self-explanatory|focused|descriptive|reasonabl\w+|sensible|careful(?:ly)?|quality|robust|efficient|thoughtful\w*|graceful(?:ly)?|mindful|consistent(?:ly)?|well[- ]\w+|as needed|when necessary|common sense|judg(?:e)?ment|over-?engineer\w*|pay attention|consider|concise|brevity|minimal|SOLID|DRY|KISS|YAGNI)\b|適切|適宜|きれい|綺麗|わかりやす|分かりやす|読みやす|シンプル|なるべく|できるだけ|心がけ|意識|合理|适当|良好|简洁|清晰|优雅|可读|最佳实践|高质量/i;
const SOMETHING_CONCRETE = /[`\d"“「]|\w[./_]\w{2}|[a-z][A-Z]/;

/**
 * A rule is vague if it asks for a quality, such as clean code, and gives no command, path, symbol, number or example
 * to check it by.
 */
export function isVague({ sentences, text }: Passage): boolean {
  const prose = sentences.map((sentence) => sentence.prose).join(' ');
  return MATTER_OF_TASTE.test(prose) && !SOMETHING_CONCRETE.test(prose) && !text.includes('\n');
}
