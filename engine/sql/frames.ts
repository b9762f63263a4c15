import type { Node, WindowDef } from "libpg-query";
import { unsupported } from "./mistakes.js";
import { bindCount } from "./order.js";
import type { Scope } from "./plan.js";

/** A row's place in its sorted partition. Ranges are of indexes into `rows`, with the end left out. */
export interface Place {
  rows: number[];
  index: number;
  /** The rows that tie with it. */
  peersStart: number;
  peersEnd: number;
  denseRank: number;
  /** The rows that the window function reads for this row. */
  start: number;
  end: number;
}

/** PostgreSQL's FRAMEOPTION bits. Each bit for a frame's end is the one for its start, doubled. */
const FRAME = { rows: 0x4, currentRow: 0x200, preceding: 0x800, following: 0x2000, exclude: 0x38000 };

const NO_RANGE = "Use a subquery with BETWEEN, or --engine duckdb. ROWS differs where values are missing or repeated.";

/** Returns a function that narrows a place's frame, from the whole partition to what the window asks for. */
export function bindFrame(
  { frameOptions = 0, startOffset, endOffset }: WindowDef,
  scope: Scope,
): (place: Place) => Place {
  const byRows = (frameOptions & FRAME.rows) !== 0;
  if (frameOptions & FRAME.exclude) unsupported("EXCLUDE in a window");
  if (!byRows && (startOffset || endOffset)) unsupported("RANGE or GROUPS with a distance", NO_RANGE);

  /** The edge's distance in rows from the current one; undefined where it is unbounded. */
  const edge = (options: number, offset: Node | undefined): (() => number) | undefined => {
    const count = bindCount(offset, "A window's distance", scope);
    if (options & FRAME.preceding) return () => -(count() ?? 0);
    return options & (FRAME.following | FRAME.currentRow) ? () => count() ?? 0 : undefined;
  };
  const [toStart, toEnd] = [edge(frameOptions, startOffset), edge(frameOptions >> 1, endOffset)];
  return (place) => {
    if (toStart) place.start = byRows ? Math.max(0, place.index + toStart()) : place.peersStart;
    if (toEnd) place.end = byRows ? Math.min(place.rows.length, place.index + toEnd() + 1) : place.peersEnd;
    return place;
  };
}
