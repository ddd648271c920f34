/** The rules of a Seatbelt profile, in order. A filter is a list such as `['subpath', '/usr']`. */
export function parseProfile(profile) {
  const open = [[]];
  for (const [token, pattern, text] of profile.matchAll(/#"([^"]*)"|("(?:[^"\\]|\\.)*")|[()]|[^\s()]+/g)) {
    if (token === '(') open.push([]);
    else if (token === ')') open.at(-2).push(open.pop());
    else open.at(-1).push(pattern ?? text?.slice(1, -1).replace(/\\(.)/g, '$1') ?? token);
  }
  if (open.length > 1) throw new Error('The profile has a bracket that is not closed.');
  return open[0].slice(1).map(([action, ...rest]) => ({
    action,
    operations: rest.filter((part) => !Array.isArray(part)),
    filters: rest.filter(Array.isArray),
  }));
}

/**
 * Whether the rules allow an operation on a path or a name. This follows what Seatbelt's users have found: the rules
 * that name the operation most exactly are asked first, and among those the last that matches counts.
 */
export function allows(rules, operation, subject = '') {
  const wildcards = [...operation.matchAll(/-/g)].map(({ index }) => `${operation.slice(0, index)}*`).reverse();
  for (const name of [operation, ...wildcards, 'default']) {
    const rule = rules.findLast(
      ({ operations, filters }) =>
        operations.includes(name) && (filters.length === 0 || filters.some((filter) => matches(filter, subject))),
    );
    if (rule) return rule.action === 'allow';
  }
}

function matches([kind, ...values], subject) {
  const value = values.at(-1);
  if (kind === 'require-all') return values.every((filter) => matches(filter, subject));
  if (Array.isArray(value)) return matches(value, subject);
  if (kind === 'subpath') return `${subject}/`.startsWith(`${value}/`);
  if (kind.endsWith('regex')) return new RegExp(value).test(subject);
  if (values[0] === 'ip') return new RegExp(`^${value.replaceAll('*', '.+')}$`).test(subject);
  return subject === value;
}
