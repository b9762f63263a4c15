import { Command } from "commander";
import { expect, test } from "vitest";
import { withNpmFlags } from "../scripts/npm-flags.js";

const program = new Command().option("--live").option("--model <name>").option("--base-url <url>");
program.exitOverride().configureOutput({ writeErr: () => {} });

test.each([
  [["03", "--live"], {}, ["03", "--live"]],
  [["03"], { npm_config_live: "true" }, ["--live", "03"]],
  [["groq:x"], { npm_config_model: "true" }, ["--model=groq:x"]],
  [["03"], { npm_config_model: "m", npm_config_base_url: "u" }, ["--model=m", "--base-url=u", "03"]],
])("%j with %j is read as %j", (args, env, expected) => {
  expect(withNpmFlags(program, args, env)).toEqual(expected);
});

test("a value that could belong to either of two flags is not guessed", () => {
  const env = { npm_config_model: "true", npm_config_base_url: "true" };
  expect(() => withNpmFlags(program, ["m", "u"], env)).toThrow(/--model and --base-url.*PowerShell/);
});
