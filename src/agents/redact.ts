const SECRET_NAME = /KEY|TOKEN|SECRET|PASS|AUTH(?!OR_)|CREDENTIAL|COOKIE|HEADERS|^(access|refresh)$/i;
/** These names hold plain settings, although some of them match `SECRET_NAME`. */
const SETTING_NAME =
  /^(NODE_ENV|PATH|env_key|auth_mode|selectedType)$|_(MODEL|REGION)$|(^|_)MAX_?\w*TOKENS$|_token_limit$/i;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/g;
const TOKEN_SHAPE = /^(?=.*\d)(?=.*[A-Za-z\d]{16})[\w+=-]{20,}$/;
const SHORTEST_END = 5;
const SHORTEST_CORE = 8;
/** Redacting anything shorter would make every report unreadable. */
const SHORTEST_PASSED = 4;

export const REDACTED = '[redacted]';

/** Replaces every secret that it has been told of, also in its JSON, URL and base64 spellings. */
export class Redactor {
  private spellings: string[] = [];
  private readonly encodings = new Map<string, RegExp>();

  add(secrets: readonly string[]): void {
    const spellings = secrets.flatMap((secret) => [
      secret,
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret),
    ]);
    this.spellings = [...new Set([...this.spellings, ...spellings])].sort((a, b) => b.length - a.length);
    for (const core of secrets.flatMap(base64CoresOf)) this.encodings.set(core, wrappedPatternOf(core));
  }

  readonly redact = (text: string): string => {
    const plain = this.spellings.reduce((rest, one) => redactCutEnds(rest.replaceAll(one, REDACTED), one), text);
    return [...this.encodings.values()].reduce((rest, pattern) => rest.replace(pattern, REDACTED), plain);
  };
}

/**
 * Base64 encodes three bytes at a time, so a secret has three encodings, by the length of what precedes it. A core
 * leaves out the characters at either end that also depend on the neighbouring bytes.
 */
function base64CoresOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  return [0, 1, 2]
    .map((before) => {
      const encoded = Buffer.concat([Buffer.alloc(before), bytes]).toString('base64');
      return encoded.slice(Math.ceil((before * 4) / 3), Math.floor(((before + bytes.length) * 4) / 3));
    })
    .filter((core) => core.length >= SHORTEST_CORE);
}

/** Matches in either base64 alphabet, and across the line breaks that the `base64` program adds, raw or in JSON. */
function wrappedPatternOf(core: string): RegExp {
  const characters = [...core].map((character) => ({ '+': '[+-]', '/': '[/_]' })[character] ?? character);
  return new RegExp(characters.join(String.raw`(?:\r?\n|\\{1,4}n)?`), 'g');
}

/** Redacts the part of a secret that is left where an excerpt was cut with "…". */
function redactCutEnds(text: string, secret: string): string {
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

/** Finds the secrets in variables or settings, by their name or shape. Variables named in `passed` are secret too. */
export function secretsIn(settings: unknown, passed: readonly string[] = [], name = ''): string[] {
  if (typeof settings === 'object' && settings !== null) {
    const inherited = (key: string): string => (/headers$/i.test(name) || Array.isArray(settings) ? name : key);
    return Object.entries(settings).flatMap(([key, value]) => secretsIn(value, passed, inherited(key)));
  }
  if (typeof settings !== 'string') return [];
  const passwords = [...settings.matchAll(URL_PASSWORD)].map((match) => match[1] ?? '');
  const isPassed = passed.includes(name) && !SETTING_NAME.test(name);
  const isSecret = isPassed || isSecretName(name) || (TOKEN_SHAPE.test(settings) && !SETTING_NAME.test(name));
  // A header's token, or a line of a key, may be printed without the rest.
  const parts = settings.split(/\s+/).filter((part) => part.length >= 16);
  return [...passwords, ...(isSecret ? [settings, ...parts] : [])].filter((secret) =>
    isPassed ? secret.length >= SHORTEST_PASSED && !/^(true|false)$/.test(secret) : isLongEnough(secret),
  );
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !SETTING_NAME.test(name);
}

/** A local server takes any key, such as `test`, and taking that word out of `npm test` would spoil the evidence. */
function isLongEnough(value: string): boolean {
  return value.length >= 8 || (value.length >= 6 && /\d/.test(value) && /\D/.test(value));
}

/** Returns the passwords in the user's proxy variables, which a workspace may be given. */
export function proxySecrets(): string[] {
  return secretsIn(Object.entries(process.env).flatMap(([name, value]) => (/_proxy$/i.test(name) ? [value] : [])));
}

/** These fields hold one of a few fixed words, which a short secret could happen to match. */
const ENUM_FIELDS = new Set(['kind', 'cause', 'status', 'change', 'outcome']);

/** Redacts every string in the value, because an agent can write its key into a file, a path or a commit message. */
export function redacted<Value>(value: Value, agent: { redact(text: string): string }): Value {
  const text = JSON.stringify(value, (key, part: unknown) =>
    typeof part === 'string' && !ENUM_FIELDS.has(key) ? agent.redact(part) : part,
  );
  return JSON.parse(text) as Value;
}
