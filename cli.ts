#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { reportFailure } from "./addons/cli/output.js";
import { program } from "./addons/cli/program.js";

// The SQL parser is WebAssembly. Optimising it takes far longer than parsing a query, and the exit would wait for that.
setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");

// `plainloop query … | head` closes the pipe early, which is no fault and hides none.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? process.exitCode : 1),
);

program()
  .parseAsync()
  .catch((error) => reportFailure(error, process.argv.includes("--json")));
