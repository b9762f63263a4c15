import { writeReport } from "../report/index.js";
import type { OutputFlags } from "./flags.js";
import { noteLines, print } from "./output.js";

export async function reportCommand(
  path: string,
  other: string | undefined,
  flags: OutputFlags & { out: string },
): Promise<void> {
  const { damaged } = await writeReport(flags.out, path, { other });
  print(flags, { out: flags.out, damaged }, () => [...noteLines(damaged), `The page is ${flags.out}.`].join("\n"));
}
