// Starts the tslab kernel with a few mends. They reach into tslab's modules, which is why its version is pinned.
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

// tslab ignores tsconfig.json. Without these options, unions do not narrow and some packages have no types.
override("@tslab/typescript-for-tslab", (ts) => ({
  /** @type {(files: string[], options: object, ...rest: unknown[]) => unknown} */
  createWatchCompilerHost: (files, options, ...rest) => {
    const stricter = { ...options, strictNullChecks: true, moduleResolution: ts.ModuleResolutionKind.Bundler };
    return ts.createWatchCompilerHost(files, stricter, ...rest);
  },
}));

// tslab rewrites each use of an earlier cell's variable, but misses `{ model }`, which then throws a ReferenceError.
override("./converter.js", ({ createConverter }) => ({
  /** @type {(options: object) => object} */
  createConverter: (options) => {
    const converter = createConverter(options);
    /** @type {(declarations: string, source: string) => object} */
    const convert = (declarations, source) => {
      const result = converter.convert(declarations, spellOutShorthand(source));
      // An error's position must point into the cell as it was typed.
      return result.diagnostics.length > 0 ? converter.convert(declarations, source) : result;
    };
    return { ...converter, convert };
  },
}));

/**
 * Turns `{ model }` into `{ model: model }`.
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
