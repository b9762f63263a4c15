// Builds dist/. Loading hundreds of small modules was most of a short command's time, so they are joined into a few.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

/** Arquero and its own dependencies: over 200 modules that every query needs. The command carries a copy of them. */
const INLINED = ["arquero", "acorn", "@uwdata/flechette"];

const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const external = Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => !INLINED.includes(name));

/** @type {import("esbuild").BuildOptions} */
const shared = { bundle: true, splitting: true, format: "esm", platform: "node", target: "node20", outdir: "dist" };

rmSync("dist", { recursive: true, force: true });
await build({ ...shared, entryPoints: ["lib/index.ts", "lib/course.ts"], packages: "external" });
await build({ ...shared, entryPoints: ["lib/cli.ts"], external, chunkNames: "cli-[name]-[hash]" });

const licences = INLINED.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
writeFileSync("dist/THIRD_PARTY_LICENSES.txt", licences.join("\n\n"));

// By its path, as tslab installs an old compiler under the same command name.
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly"], { stdio: "inherit" });
