/** The name to show for a user, from a request body. */
export function parseUser(input: unknown): string {
  const name = (input as { name?: unknown } | null | undefined)?.name;
  return (typeof name === 'string' && name.trim()) || 'Anonymous';
}
