/** An entry is a file or link in a snapshot. Its path starts at the repo root. */
export type Entry =
  /** `blob` is the content's id in the checkout's git, if it comes from there. */
  | { kind: 'file'; path: string; executable: boolean; blob?: string; read(): Buffer | Promise<Buffer> }
  /** `destination` is where the link finally leads on disk, if it leads anywhere. */
  | { kind: 'link'; path: string; target: string; destination?: string };
