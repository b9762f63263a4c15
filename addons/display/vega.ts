// The only file that imports Vega. The build joins Vega's packages into it, so a user need not install them.
import { parse, View } from "vega";
import { compile, type TopLevelSpec } from "vega-lite";

/** Draws a Vega-Lite specification, with no background. */
export function drawSvg(spec: object): Promise<string> {
  // Vega changes the objects that it is given.
  const copy = { ...structuredClone(spec), background: "none" } as TopLevelSpec;
  const view = new View(parse(compile(copy).spec), { renderer: "none" });
  return view.toSVG().finally(() => view.finalize());
}
