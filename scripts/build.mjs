// Builds dist/. The library is one file for each source file, so that a stack trace names a file that you can open.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { buildTypes } from "./build-types.mjs";
import { moveChanges } from "./move-changes.mjs";

/** Loading Arquero's 200 modules was most of a short command's time, so the command alone carries a joined copy. */
const IN_COMMAND = ["arquero", "acorn", "@uwdata/flechette"];
/** Vega's packages take 23 MB and one joined file takes 1 MB, so the library and the command share such a file. */
const CHARTS = "addons/display/vega";

const { dependencies, optionalDependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const packages = Object.keys({ ...dependencies, ...optionalDependencies, ...devDependencies });

/** @type {import("esbuild").Plugin} */
const sharedCharts = {
  name: "shared-charts",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/vega\.js$/ }, () => ({ path: `../${CHARTS}.js`, external: true })),
};

/**
 * @param {import("esbuild").Metafile[]} bundles
 * @returns {string}
 */
function licencesOf(bundles) {
  const files = bundles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(files.flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const licences = [...folders].map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : license}`;
  });
  return licences.join("\n\n");
}

// Beside dist/, so that the paths in source maps hold there too.
const fresh = mkdtempSync(".dist-");
try {
  // By its path, as tslab installs an old compiler under the same command name.
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--outDir", fresh], { stdio: "inherit" });

  // esbuild makes the command executable only if it creates the file.
  rmSync(`${fresh}/cli.js`);
  const command = await build({
    entryPoints: ["cli.ts"],
    plugins: [sharedCharts],
    metafile: true,
    external: packages.filter((name) => !IN_COMMAND.includes(name)),
    bundle: true,
    splitting: true,
    sourcemap: true,
    sourcesContent: false,
    format: "esm",
    platform: "node",
    target: "node20",
    outdir: fresh,
    chunkNames: "cli-chunks/[name]-[hash]",
  });

  rmSync(`${fresh}/${CHARTS}.js.map`);
  const charts = await build({
    entryPoints: [`${CHARTS}.ts`],
    metafile: true,
    bundle: true,
    minify: true,
    format: "esm",
    outfile: `${fresh}/${CHARTS}.js`,
  });
  writeFileSync(`${fresh}/THIRD_PARTY_LICENSES.txt`, licencesOf([command.metafile, charts.metafile]));

  buildTypes(fresh);
  moveChanges(fresh, "dist");
} finally {
  rmSync(fresh, { recursive: true });
}
