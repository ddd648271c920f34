export const EXIT = {
  /** A gate or `verify` failed, or an edit made a check worse. */
  failed: 1,
  badInput: 2,
  /** No valid measurement could be made. */
  unmeasured: 3,
  interrupted: 130,
} as const;
