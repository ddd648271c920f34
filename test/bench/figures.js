export const percent = (share) => `${(100 * share).toFixed(1)}%`;
export const seconds = (value) => `${value.toFixed(2)} s`;
export const megabytes = (value) => `${value.toFixed(0)} MB`;
export const times = (value) => `${value.toFixed(1)}x`;

/** Prints a figure beside its baseline and target. A missed target makes the exit code 1. */
export function figure(name, value, { format = (number) => number.toFixed(1), baseline, atMost, atLeast } = {}) {
  const missed = value > atMost || value < atLeast || Number.isNaN(value);
  if (missed) process.exitCode = 1;
  const notes = [
    baseline !== undefined && `baseline ${baseline}`,
    atMost !== undefined && `target at most ${format(atMost)}`,
    atLeast !== undefined && `target at least ${format(atLeast)}`,
    missed && 'MISSED',
  ];
  console.log(`  ${name.padEnd(74)} ${format(value).padStart(7)}  ${notes.filter(Boolean).join('; ')}`.trimEnd());
}

export const share = (name, value, options) => figure(name, value, { format: percent, ...options });
