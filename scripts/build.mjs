// Builds dist/. Loading hundreds of small modules was most of a short command's time, so they are joined into a few.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

/** Over 100 modules that every run needs. The library carries a copy of them, and so does the command. */
const IN_LIBRARY = ["openai"];
/** Arquero and its own dependencies are over 200 more, which every query needs. */
const IN_COMMAND = [...IN_LIBRARY, "arquero", "acorn", "@uwdata/flechette"];

const { dependencies, optionalDependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const packages = Object.keys({ ...dependencies, ...optionalDependencies, ...devDependencies });
/** @param {string[]} copied */
const allBut = (copied) => packages.filter((name) => !copied.includes(name));

/** @type {import("esbuild").BuildOptions} */
const shared = { bundle: true, splitting: true, format: "esm", platform: "node", target: "node20", outdir: "dist" };

rmSync("dist", { recursive: true, force: true });
await build({ ...shared, entryPoints: ["lib/index.ts", "lib/course.ts"], external: allBut(IN_LIBRARY) });
await build({ ...shared, entryPoints: ["lib/cli.ts"], external: allBut(IN_COMMAND), chunkNames: "cli-[name]-[hash]" });

const licences = IN_COMMAND.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
writeFileSync("dist/THIRD_PARTY_LICENSES.txt", licences.join("\n\n"));

// By its path, as tslab installs an old compiler under the same command name.
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly"], { stdio: "inherit" });
