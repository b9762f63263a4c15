// Starts the tslab kernel with a few fixes. They reach into tslab's modules, which is why its version is pinned.
const { parse, posix, relative, resolve } = require("node:path");
const { plainBuilder } = require("./plain-builder.cjs");
const { errorText, withShortErrors } = require("./short-errors.cjs");
const { prepareForStudent } = require("./student-kernel.cjs");
const tslab = require("node:module").createRequire(require.resolve("tslab"));

/**
 * Changes what tslab gets when it requires a package.
 * @param {string} name
 * @param {(original: any) => object} overrides
 * @returns {void}
 */
function override(name, overrides) {
  const original = tslab(name);
  const loaded = /** @type {NodeJS.Module} */ (tslab.cache[tslab.resolve(name)]);
  loaded.exports = Object.assign({ __esModule: true }, original, overrides(original));
}

// tslab never awaits a send. By default zeromq defers every 513th one, and drops those that follow it in the same tick.
override("zeromq", ({ Publisher }) => ({
  Publisher: class extends Publisher {
    constructor() {
      super({ sendTimeout: 0, sendHighWaterMark: 0 });
    }
  },
}));

// tslab refuses to compile a file outside the notebook's folder, such as ../labs/. This name hides the ".." from it.
const PARENT = "__parent__";
const rootDir = parse(process.cwd()).root;

/**
 * Where tslab expects a compiled file, which is as if the notebook's folder were the root.
 * @param {string} emitted
 * @returns {string}
 */
function asTslabExpects(emitted) {
  const fromNotebook = relative(".", resolve(rootDir, relative("outDir", emitted)));
  return `outDir/${fromNotebook.replaceAll("\\", "/").replaceAll("../", `${PARENT}/`)}`;
}

override("@tslab/typescript-for-tslab", (ts) => ({
  /** @type {(files: string[], options: object, system: object, unused: null, ...rest: unknown[]) => unknown} */
  createWatchCompilerHost: (files, options, system, _unused, ...rest) => {
    // tslab ignores tsconfig.json. Without these options, unions do not narrow and some packages have no types.
    const stricter = { strictNullChecks: true, moduleResolution: ts.ModuleResolutionKind.Bundler };
    /** @type {(...args: unknown[]) => object} */
    const createProgram = (...args) => {
      const program = plainBuilder(ts, args);
      const { emit } = program;
      /** @type {(file: object, write: (name: string, text: string) => void, ...rest: unknown[]) => unknown} */
      program.emit = (file, write, ...rest) =>
        emit(
          file,
          (/** @type {string} */ name, /** @type {string} */ text) => write(asTslabExpects(name), text),
          ...rest,
        );
      return program;
    };
    return ts.createWatchCompilerHost(files, { ...options, ...stricter, rootDir }, system, createProgram, ...rest);
  },
}));

const explain = prepareForStudent();

override("./converter.js", ({ createConverter }) => ({
  /** @type {(options: object) => object} */
  createConverter: (options) => {
    const converter = createConverter(options);
    /** @type {(declarations: string, source: string) => object} */
    const convert = (declarations, typed) => {
      const source = withoutExports(typed);
      const result = converter.convert(declarations, spellOutShorthand(source));
      // An error's position must point into the cell as it was typed.
      if (result.diagnostics.length > 0) {
        const failed = converter.convert(declarations, source);
        return { ...failed, diagnostics: failed.diagnostics.map(explain) };
      }
      for (const file of result.sideOutputs ?? []) file.path = posix.normalize(file.path.replaceAll(PARENT, ".."));
      return result;
    };
    return { ...converter, convert };
  },
}));

/**
 * Replaces each `export` before a declaration with spaces. tslab exports every name itself, and fails on a second export.
 * @param {string} source
 * @returns {string}
 */
function withoutExports(source) {
  const ts = tslab("@tslab/typescript-for-tslab");
  let result = source;
  for (const { modifiers } of ts.createSourceFile("cell.ts", source, ts.ScriptTarget.Latest).statements) {
    if (modifiers?.[0].kind !== ts.SyntaxKind.ExportKeyword) continue;
    const { end } = modifiers[0];
    result = result.slice(0, end - "export".length).padEnd(end) + result.slice(end);
  }
  return result;
}

/**
 * Turns `{ model }` into `{ model: model }`. tslab rewrites each use of an earlier cell's variable, but misses this one.
 * @param {string} source
 * @returns {string}
 */
function spellOutShorthand(source) {
  const ts = tslab("@tslab/typescript-for-tslab");
  let result = "";
  let copied = 0;
  /** @type {(node: { name: { text: string, end: number } }) => void} */
  const visit = (node) => {
    if (ts.isShorthandPropertyAssignment(node)) {
      result += `${source.slice(copied, node.name.end)}: ${node.name.text}`;
      copied = node.name.end;
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile("cell.ts", source, ts.ScriptTarget.Latest));
  return result + source.slice(copied);
}

// Changed in place, not through `override`: the displays read a variable that this module keeps reassigning.
const jupyter = tslab("./jupyter.js");

override("./executor.js", ({ createExecutor }) => ({ createExecutor: withShortErrors(createExecutor, jupyter) }));

jupyter.ZmqServer = class extends jupyter.ZmqServer {
  /**
   * tslab binds on another thread while it is already reading, and never answers a request that arrives in between.
   * @param {import("zeromq").Socket} socket
   * @param {number} port
   * @returns {void}
   */
  bindSocket(socket, port) {
    socket.bindSync(`${this.connInfo.transport}://${this.connInfo.ip}:${port}`);
  }

  /** @returns {Promise<void>} */
  async init() {
    try {
      await super.init();
    } catch (error) {
      // tslab would live on, deaf, and its client would wait for ever.
      console.error("The kernel could not listen.", error);
      process.exit(1);
    }
    // The runner leaves the choice of ports to the kernel.
    process.send?.({ shell: this.shell.lastEndpoint, iopub: this.iopub.lastEndpoint });
  }
};

// Node's deprecation warnings differ from version to version, and on stderr they would fail a sound cell.
process.removeAllListeners("warning");

// The kernel survives Ctrl-C, which Jupyter uses to interrupt a cell. It must not outlive the runner that forked it.
process.on("disconnect", () => process.exit());

tslab("./main.js").startKernel({ configPath: process.argv[2], enableFindLocal: false });

process.removeAllListeners("unhandledRejection");
process.on("unhandledRejection", (reason) => console.error("A promise failed with no `await`.", errorText(reason)));
