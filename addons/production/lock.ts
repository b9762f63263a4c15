import { mkdir, rm, stat, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { readIfPresent } from "../storage/files.js";

const HEARTBEAT_MS = 2000;
const SILENT_FOR_MS = 30_000;
const POLL_MS = 20;

/** Touches the locks that this process holds. It runs on its own thread, so it goes on while an action blocks the main one. */
const HEARTBEAT = `
  const held = new Set();
  require("node:worker_threads").parentPort.on("message", ({ lock, isHeld }) => isHeld ? held.add(lock) : held.delete(lock));
  setInterval(() => held.forEach((lock) => require("node:fs").utimes(lock, new Date(), new Date(), () => {})), ${HEARTBEAT_MS});
`;
let heartbeat: Worker | undefined;

/** Lets one caller at a time, in any process, work on a file. The others wait, but not for a holder that died. */
export async function withLock<T>(path: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  await mkdir(dirname(path), { recursive: true });
  signal?.throwIfAborted();
  let lock = await currentLock(path);
  while (!(await createOnce(lock, `${process.pid}@${hostname()}`))) {
    await sleep(POLL_MS, undefined, { signal });
    lock = await currentLock(path);
  }
  lock = resolve(lock);
  try {
    heartbeat ??= new Worker(HEARTBEAT, { eval: true, execArgv: [] });
    heartbeat.unref();
    heartbeat.postMessage({ lock, isHeld: true });
    return await work();
  } finally {
    heartbeat?.postMessage({ lock, isHeld: false });
    await rm(lock, { force: true });
  }
}

export async function isLocked(path: string): Promise<boolean> {
  return (await readIfPresent(await currentLock(path))) !== undefined;
}

/** Creates a file unless it exists. Of any number of processes that try, the file system lets exactly one succeed. */
export async function createOnce(path: string, text: string): Promise<boolean> {
  try {
    await writeFile(path, text, { flag: "wx", flush: true });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

/** An abandoned lock is stepped over, not removed: two waiters who both removed it could both get in. */
async function currentLock(path: string): Promise<string> {
  let number = 1;
  while (await isAbandoned(`${path}.lock${number}`)) number++;
  return `${path}.lock${number}`;
}

async function isAbandoned(lock: string): Promise<boolean> {
  const holder = await readIfPresent(lock);
  if (holder === undefined) return false;
  const [pid, host] = holder.split("@");
  // Reading it again tells a holder that died from one that let go and then exited.
  if (host === hostname() && !isAlive(Number(pid))) return holder === (await readIfPresent(lock));
  const beat = await stat(lock).catch(() => undefined);
  return beat !== undefined && Date.now() - beat.mtimeMs > SILENT_FOR_MS;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0); // Signal 0 sends nothing.
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
