// The coach: help that only a weak model needs. It changes what the loop is given, and never the loop.
import type { Model } from "../../lib/types.js";

/** Which kinds of help an analyst gets. */
export interface Coach {
  /** Makes the model write a query when it opens with a needless call, or would give up after one mistake. */
  insist: boolean;
}

export const FULL_COACH: Coach = { insist: true };

/** The one place where the default is chosen: a model that runs in this process is small. */
export function isSmall(model: Model): boolean {
  return model.provider === "embedded";
}

export function coachFor(model: Model): Coach | false {
  return isSmall(model) && FULL_COACH;
}
