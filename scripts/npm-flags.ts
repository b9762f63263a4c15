import type { Command } from "commander";

/**
 * A script's arguments, with the flags that npm kept for itself put back. PowerShell can drop the `--` in
 * `npm start -- --live`. npm then takes the flag as its own, and passes it on only as the variable `npm_config_live`.
 *
 * @example
 * await program.parseAsync(withNpmFlags(program), { from: "user" })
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
