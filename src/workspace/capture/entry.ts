/** One thing in a snapshot, at a path from the repo root. */
export type Entry =
  | { kind: 'file'; path: string; executable: boolean; read(): Buffer | Promise<Buffer> }
  | { kind: 'link'; path: string; target: string; /** Where it ends on disk, if anywhere. */ destination?: string };
