import { z } from 'zod';

/** When and by whom something was done. A field that is missing is unknown. */
export const momentSchema = z
  .object({
    /** Milliseconds since 1970. */
    startedAt: z.number(),
    /** Which of the user's messages it followed, counted from 1. */
    turn: z.number(),
    /** The subagent that did it. Missing for the main agent. */
    actor: z.string(),
    /** Tokens in the actor's context at the time. */
    context: z.number(),
    /** The actor's context had been compacted by then. */
    afterCompaction: z.literal(true),
    /** It was copied from the conversation that this one was forked from, and it counts there. */
    isInherited: z.literal(true),
  })
  .partial();

export type Moment = z.infer<typeof momentSchema>;

export function momentOf({
  startedAt,
  turn,
  actor,
  context,
  afterCompaction,
  isInherited,
}: Moment): Moment | undefined {
  return startedAt === undefined ? undefined : { startedAt, turn, actor, context, afterCompaction, isInherited };
}
