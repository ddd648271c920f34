const SECRET_NAME = /KEY|TOKEN|SECRET|PASS|AUTH(?!OR_)|CREDENTIAL|COOKIE|HEADERS|^(access|refresh)$/i;
const SETTING_NAME = /(^|_)(MODEL|REGION|LOCATION|ENV|PATH|HOME|DIR|FILE|TOKENS|MODE|TYPE)$|^env_key$|Type$/i;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/g;
const TOKEN_SHAPE = /^(?=.*\d)(?=.*[A-Za-z\d]{16})[\w+=-]{20,}$/;
const SHORTEST_END = 5;

export const REDACTED = '[redacted]';

/** Replaces every secret that it has been told of, also in its JSON, URL and base64 spellings. */
export class Redactor {
  private spellings: string[] = [];

  add(secrets: readonly string[]): void {
    const spellings = secrets.flatMap((secret) => [
      secret,
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret),
      // The last group of base64 depends on whatever follows.
      ...(secret.length >= 12 ? [Buffer.from(secret).toString('base64').slice(0, -4)] : []),
    ]);
    this.spellings = [...new Set([...this.spellings, ...spellings])].sort((a, b) => b.length - a.length);
  }

  readonly redact = (text: string): string =>
    this.spellings.reduce((rest, spelling) => withoutEnds(rest.replaceAll(spelling, REDACTED), spelling), text);
}

/** An excerpt is cut with "…", and the cut may run through a secret. */
function withoutEnds(text: string, secret: string): string {
  if (!text.includes('…')) return text;
  const lengthOf = (piece: string, matches: (length: number) => boolean): number => {
    let length = Math.min(secret.length, piece.length);
    while (length >= SHORTEST_END && !matches(length)) length--;
    return length >= SHORTEST_END ? length : 0;
  };
  return text
    .split('…')
    .map((piece, index, pieces) => {
      const head = index > 0 && lengthOf(piece, (length) => piece.startsWith(secret.slice(-length)));
      const rest = head ? REDACTED + piece.slice(head) : piece;
      const tail = index < pieces.length - 1 && lengthOf(rest, (length) => rest.endsWith(secret.slice(0, length)));
      return tail ? rest.slice(0, -tail) + REDACTED : rest;
    })
    .join('…');
}

/** The secrets in variables or settings, told by name or shape. A name in `passed` is secret unless plainly a setting. */
export function secretsIn(settings: unknown, passed: readonly string[] = [], name = ''): string[] {
  if (typeof settings === 'object' && settings !== null) {
    const inherited = (key: string): string => (/headers$/i.test(name) || Array.isArray(settings) ? name : key);
    return Object.entries(settings).flatMap(([key, value]) => secretsIn(value, passed, inherited(key)));
  }
  if (typeof settings !== 'string') return [];
  const passwords = [...settings.matchAll(URL_PASSWORD)].map((match) => match[1] ?? '');
  const isSecret =
    !SETTING_NAME.test(name) &&
    !/^\/[\w./-]*$/.test(settings) &&
    (SECRET_NAME.test(name) || passed.includes(name) || TOKEN_SHAPE.test(settings));
  // A header's token, or a line of a key, may be printed without the rest.
  const parts = settings.split(/\s+/).filter((part) => part.length >= 16);
  return [...passwords, ...(isSecret ? [settings, ...parts] : [])].filter(isWorthHiding);
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !SETTING_NAME.test(name);
}

/** A placeholder such as `test` is no secret, and taking it out of `npm test` would change a verdict. */
function isWorthHiding(value: string): boolean {
  if (/^(postgres|password|changeme|placeholder)$/.test(value)) return false;
  return value.length >= 8 || (value.length >= 6 && /\d/.test(value) && /\D/.test(value));
}

/** The variables of ours that every workspace gets, and that can hold a password. */
export function proxySecrets(): string[] {
  return secretsIn(Object.entries(process.env).flatMap(([name, value]) => (/_proxy$/i.test(name) ? [value] : [])));
}
