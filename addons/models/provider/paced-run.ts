import type { Model, Run } from "../../../lib/types.js";

/** A run that had this share of its deadline to itself was too slow, whatever else it waited for. */
const FAIR_SHARE = 0.9;

/**
 * Runs one question of a batch so that the rate limit cannot cost it its deadline. It starts once there is room, and if
 * the deadline still passes while it is held back, it starts over with three times as long.
 *
 * @example
 * pacedRun(model, 45_000, (deadlineMs) => runAgent({ ...agent, limits: { deadlineMs } }, question, { signal }), signal)
 */
export async function pacedRun<R extends Run>(
  model: Model & { heldMs?(): number },
  deadlineMs: number,
  attempt: (deadlineMs: number) => Promise<R>,
  signal?: AbortSignal,
): Promise<R> {
  const heldMs = (): number => model.heldMs?.() ?? 0;
  for (let allowed = deadlineMs; ; allowed *= 3) {
    // The run waits for this too, and reports its failure. Waiting here keeps that time out of the sum below.
    await model.ready?.(signal).catch(() => {});
    const heldBefore = heldMs();
    const run = await attempt(allowed);
    const ownMs = allowed - (heldMs() - heldBefore);
    if (run.stop !== "deadline" || ownMs >= deadlineMs * FAIR_SHARE) return run;
  }
}
