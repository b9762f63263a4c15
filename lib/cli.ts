#!/usr/bin/env node
import { reportFailure } from "./cli/output.js";
import { program } from "./cli/program.js";

// `plainloop query … | head` closes the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

program()
  .parseAsync()
  .catch((error) => reportFailure(error, process.argv.includes("--json")));
