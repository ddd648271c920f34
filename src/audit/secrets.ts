import { lintSource } from '@secretlint/core';
import { rules as recommended } from '@secretlint/secretlint-rule-preset-recommend';
import { REDACTED } from '../agents/redact.js';

const RULES = recommended
  // A comment in a conversation must not be able to switch the scanner off.
  .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
  .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));

/** The scanner knows each provider's keys, but only whole ones. These find any other secret by its setting or its shape. */
const OTHER_SECRETS = [
  /(?<=(?:key|token|secret|passw(?:or)?d|credentials?)\w{0,20}["']?(?:=|\s{0,3}[:=]\s{0,3}["']| is ))[^\s"'`$<({]{6,}/gi,
  /(?<=(?:passw(?:or)?d|secret|token|api[_-]?key): )(?=\S*\d)[^\s"'`]{6,}/gi,
  /(?<=\b(?:Bearer|Basic|--password|--token) )(?=\S*[\d=])[\w.+/=~!@#-]{8,}/g,
  /(?<=:\/\/[^\s/:@]{0,100}:)[^\s/@]+(?=[@…])/g,
  /(?<=\bcurl [^\n]{0,200}(?:-u|--user)[ =]["']?[^\s:]{1,100}:)[^\s"'$]+/g,
  /(?<=PRIVATE KEY-----)[^-\0]+/g,
  /(?<![\w+-])(?=[\w+-]*\d[\w+-]*\d)(?=[\w+-]*[A-Za-z\d]{20})[\w+-]{24,}=*/g,
  // An excerpt marks a cut with "…". A cut may have taken the end of a secret, or its beginning and its setting's name.
  /(?<![\w+-])(?=[\w+-]+?[\dA-Z])[\w+-]{8,}(?=…)/g,
  /(?<=(?:^|\s)…)[\w+/-]+(?:["']? ?[:=] ?["']?[^\s"']+)?/g,
];

/** Returns the texts with every secret replaced. They are scanned as one, since each scan has a cost of its own. */
export async function withoutSecrets(texts: readonly string[]): Promise<string[]> {
  const content = texts.map((text) => text.replaceAll('\0', '')).join('\n\0\n');
  const { messages } = await lintSource({
    source: { content, filePath: 'excerpts.txt', contentType: 'text' },
    options: {
      config: { rules: RULES },
      noPhysicFilePath: true,
    },
  });
  const ranges = [
    ...messages.map(({ range }) => range),
    ...OTHER_SECRETS.flatMap((pattern) => [...content.matchAll(pattern)]).map(({ index, 0: found }) => [
      index,
      index + found.length,
    ]),
  ].sort((a, b) => a[0]! - b[0]!);
  let [masked, end] = ['', 0];
  for (const [from = 0, to = 0] of ranges) {
    if (from >= end) masked += content.slice(end, from) + REDACTED;
    // A match may run on into the next text, and the separators must stay.
    masked += content.slice(Math.max(from, end), to).replace(/[^\0]/g, '');
    end = Math.max(end, to);
  }
  return (masked + content.slice(end))
    .split('\0')
    .map((text) => text.replace(/^\n|\n$/g, ''))
    .slice(0, texts.length);
}
