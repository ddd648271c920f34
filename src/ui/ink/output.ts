import { Writable } from 'node:stream';

/**
 * The terminal as Ink may see it: with no height. Ink wipes the user's scrollback whenever its last frame is as high
 * as the window, which any resize can bring about.
 */
export function inkOutput(terminal: NodeJS.WriteStream): NodeJS.WriteStream {
  const output = new Writable({
    write(chunk: Buffer, _encoding, done): void {
      terminal.write(chunk);
      done();
    },
  });
  return Object.defineProperties(output, {
    isTTY: { value: true },
    columns: { get: () => terminal.columns || 80 },
  }) as NodeJS.WriteStream;
}
