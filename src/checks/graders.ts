/** The two kinds of grading that need more than evidence. The runner provides them. */
export interface Graders {
  /** Runs a shell command on the finished tree. `code` is null after a timeout, or where it could not start. */
  run(command: string): Promise<{ code: number | null; output: string }>;
  /** One call of a fresh agent. Null where no reply could be had. */
  judge(prompt: string): Promise<string | null>;
}
