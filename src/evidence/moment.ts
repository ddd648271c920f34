import { z } from 'zod';

/** A moment says when and by whom something was done. A field that is missing is unknown. */
export const momentSchema = z
  .object({
    /** This is in milliseconds since 1970. */
    startedAt: z.number(),
    /** It followed this message of the user's, counted from 1. */
    turn: z.number(),
    /** This names the subagent that did it, and is missing for the main agent. */
    actor: z.string(),
    /** The actor's context held this many tokens at the time. */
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
