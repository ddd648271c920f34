/** An entry is a file or link in a snapshot. Its path starts at the repo root. */
export type Entry =
  | { kind: 'file'; path: string; executable: boolean; read(): Buffer | Promise<Buffer> }
  /** `destination` is where the link finally leads on disk, if it leads anywhere. */
  | { kind: 'link'; path: string; target: string; destination?: string };
