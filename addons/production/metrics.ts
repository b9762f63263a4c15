import { elapsedMs } from "../../lib/run.js";
import type { CallErrorKind, Run, Stop } from "../../lib/types.js";

/** A figure is null when there are no runs. A cost is also null when any run's price is unknown. */
export interface Metrics {
  runs: number;
  successRate: number | null;
  averageSteps: number | null;
  averageTokens: number | null;
  averageMs: number | null;
  /** US dollars. */
  costPerTask: number | null;
  stops: Partial<Record<Stop, number>>;
  toolErrors: Partial<Record<CallErrorKind, { count: number; recovered: number }>>;
}

/** After these, the right move may be to answer with no further call. */
const NEEDS_NO_CALL: CallErrorKind[] = ["repeat_call", "rejected", "uncertain"];

/**
 * Sums up any set of runs. By default a run succeeded if it answered; pass `succeeded` to judge the answer too.
 * The model recovered from an error if a call in a later step worked and the run succeeded.
 */
export function metrics(runs: Run[], succeeded: (run: Run) => boolean = ({ stop }) => stop === "answered"): Metrics {
  const average = (measure: (run: Run) => number): number | null =>
    runs.length === 0 ? null : runs.reduce((sum, run) => sum + measure(run), 0) / runs.length;

  const stops: Metrics["stops"] = {};
  const toolErrors: Metrics["toolErrors"] = {};
  for (const run of runs) {
    stops[run.stop] = (stops[run.stop] ?? 0) + 1;
    for (const { kind, mended } of errorsOf(run)) {
      const { count, recovered } = toolErrors[kind] ?? { count: 0, recovered: 0 };
      toolErrors[kind] = { count: count + 1, recovered: recovered + Number(mended && succeeded(run)) };
    }
  }

  return {
    runs: runs.length,
    successRate: average((run) => Number(succeeded(run))),
    averageSteps: average(({ steps }) => steps.length),
    averageTokens: average(({ usage }) => usage.inputTokens + usage.outputTokens),
    averageMs: average(elapsedMs),
    costPerTask: runs.some(({ cost }) => cost === null) ? null : average(({ cost }) => cost ?? 0),
    stops,
    toolErrors,
  };
}

/** A cancelled call is left out: the run had stopped, so the model had no chance to recover. */
function errorsOf({ steps }: Run): { kind: CallErrorKind; mended: boolean }[] {
  const lastGoodStep = steps.findLastIndex(({ calls }) => calls.some(({ result }) => result !== undefined));
  return steps.flatMap(({ calls }, index) =>
    calls
      .flatMap(({ error }) => (error && error.kind !== "cancelled" ? [error.kind] : []))
      .map((kind) => ({ kind, mended: index < lastGoodStep || NEEDS_NO_CALL.includes(kind) })),
  );
}
