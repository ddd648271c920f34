/** These two kinds of grading need more than evidence. The runner provides them. */
export interface Graders {
  /** Runs a shell command on the finished tree. `code` is null after a timeout, or where it could not start. */
  run(command: string): Promise<{ code: number | null; output: string }>;
  /** Calls a fresh agent, and returns null if it gives no reply. */
  judge(prompt: string): Promise<string | null>;
}
