/** A case's starting state could not be made. It is not the agent's doing. */
export class SetupError extends Error {
  constructor(
    message: string,
    readonly output: string,
  ) {
    super(message);
  }
}
