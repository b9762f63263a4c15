import type { Command } from "commander";
import { InputError } from "../engine/errors.js";
import { oneLine } from "../engine/text.js";

/** Runs a script's command. A fault in what the user gave is one line, and not a stack trace. */
export async function runScript(program: Command): Promise<void> {
  await program.parseAsync(withNpmFlags(program), { from: "user" }).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    program.error(oneLine(error.message));
  });
}

/**
 * A script's arguments, with the flags that npm kept for itself put back. PowerShell can drop the `--` in
 * `npm start -- --live`. npm then takes the flag as its own, and passes it on only as the variable `npm_config_live`.
 */
export function withNpmFlags(program: Command, args = process.argv.slice(2), env = process.env): string[] {
  const kept = program.options.flatMap(({ long = "", required }) => {
    const value = env[`npm_config_${long.slice(2).replaceAll("-", "_")}`];
    return value ? [{ long, takesValue: required, value }] : [];
  });
  // From `--model NAME`, npm makes the value "true" and leaves NAME among the other arguments.
  const parted = kept.filter(({ takesValue, value }) => takesValue && value === "true");
  if (parted.length > 0 && (parted.length > 1 || args.length !== 1)) {
    const names = parted.map(({ long }) => long).join(" and ");
    program.error(`npm kept ${names} for itself. Put '--' before the flags, with its quotes in PowerShell.`);
  }
  const flags = kept.map(({ long, takesValue, value }) =>
    takesValue ? `${long}=${value === "true" ? args[0] : value}` : long,
  );
  return parted.length > 0 ? flags : [...flags, ...args];
}
