// A client for the Jupyter messaging protocol, with just enough of it to execute cells.
import { fork } from "node:child_process";
import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Dealer, Subscriber } from "zeromq";
import { LAUNCHER } from "./kernelspec.js";

export type Bundle = Record<string, unknown>;

/** Something a cell printed or displayed. */
export type Published =
  | { type: "stream"; content: { name: "stdout" | "stderr"; text: string } }
  | {
      type: "display_data" | "update_display_data";
      content: { data: Bundle; metadata: Bundle; transient?: { display_id?: string } };
    };

type Status = { type: "status"; content: { execution_state: string } };
type Reply = { type: "execute_reply" | "kernel_info_reply"; content: { status?: string } };

export interface Kernel {
  /** Runs a cell to its end, however long it takes. False if it failed; rejects if the kernel dies. */
  execute(code: string, onOutput: (message: Published) => void): Promise<boolean>;
  stop(): Promise<void>;
}

const DELIMITER = "<IDS|MSG>";
const START_LIMIT_SECONDS = 120;

// Port 0 is any free port. One chosen here could be taken, by another kernel too, before this kernel has bound it.
const PORTS = { shell_port: 0, iopub_port: 0, control_port: 0, stdin_port: 0, hb_port: 0 };
const CONNECTION = { transport: "tcp", ip: "127.0.0.1", signature_scheme: "hmac-sha256", ...PORTS };

export async function startKernel(cwd: string, env: NodeJS.ProcessEnv): Promise<Kernel> {
  const key = randomUUID();
  const dir = await mkdtemp(join(tmpdir(), "plainloop-kernel-"));
  const file = join(dir, "connection.json");
  await writeFile(file, JSON.stringify({ ...CONNECTION, key }));

  const child = fork(LAUNCHER, [file], { cwd, env, execArgv: [], stdio: ["ignore", "ignore", "pipe", "ipc"] });
  let lastWords = "";
  child.stderr?.on("data", (chunk) => {
    lastWords = `${lastWords}${chunk}`.slice(-2000);
  });

  const shell = new Dealer({ linger: 0 });
  const iopub = new Subscriber({ linger: 0, receiveHighWaterMark: 0 });
  iopub.subscribe();

  // Closing the sockets ends any wait on them, so a dead kernel is noticed with no time-out.
  const death = once(child, "close").then(([code, signal]) => {
    shell.close();
    iopub.close();
    return new Error(`The kernel stopped (${signal ?? `exit code ${code}`}).\n${lastWords}`.trim());
  });
  const explain = async (error: unknown): Promise<never> => {
    throw shell.closed ? await death : error;
  };

  /** Sends a request, hands on what is published until the kernel is idle again, and returns the reply. */
  async function request(type: string, content: object, onOutput: (message: Published) => void): Promise<Reply> {
    const id = await send(shell, key, type, content);
    for (;;) {
      const message = await receive<Published | Status>(iopub);
      if (message.type !== "status") onOutput(message);
      else if (message.parent === id && message.content.execution_state === "idle") return receive<Reply>(shell);
    }
  }

  async function connect(): Promise<void> {
    const [addresses] = await Promise.race([once(child, "message"), death.then((error) => Promise.reject(error))]);
    shell.connect(addresses.shell);
    iopub.connect(addresses.iopub);
    // A subscriber misses all that is published before it has joined, so ask until something is heard.
    while (!iopub.readable) {
      await send(shell, key, "kernel_info_request", {});
      await receive(shell);
      await sleep(20);
    }
  }

  const limit = setTimeout(() => {
    lastWords += `\nIt had not started after ${START_LIMIT_SECONDS} s.`;
    child.kill("SIGKILL");
  }, START_LIMIT_SECONDS * 1000);
  try {
    await connect().catch(explain);
  } finally {
    clearTimeout(limit);
    await rm(dir, { recursive: true });
  }

  return {
    async execute(code, onOutput) {
      const reply = await request("execute_request", { code }, onOutput).catch(explain);
      // An unhandled rejection is reported just after the cell has ended. One more round trip collects it.
      await request("kernel_info_request", {}, onOutput).catch(explain);
      return reply.content.status === "ok";
    },
    async stop() {
      child.kill("SIGKILL");
      await death;
    },
  };
}

async function send(socket: Dealer, key: string, type: string, content: object): Promise<string> {
  const header = { msg_id: randomUUID(), msg_type: type, session: "runner", username: "runner", version: "5.3" };
  const parts = [header, {}, {}, content].map((part) => JSON.stringify(part));
  await socket.send([DELIMITER, createHmac("sha256", key).update(parts.join("")).digest("hex"), ...parts]);
  return header.msg_id;
}

async function receive<Message>(socket: Dealer | Subscriber): Promise<Message & { parent: string }> {
  const frames = (await socket.receive()).map(String);
  const [header, parent, , content] = frames.slice(frames.indexOf(DELIMITER) + 2).map((frame) => JSON.parse(frame));
  return { ...({ type: header.msg_type, content } as Message), parent: parent.msg_id };
}
