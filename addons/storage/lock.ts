import { rm, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { makePrivateFolder, PRIVATE_FILE, readIfPresent } from "./files.js";

/**
 * How long a lock holds with no heartbeat. The heartbeat stops while its process is busy or suspended, so a holder that
 * is known to live gets a long time. It still has an end, as a new process may have been given a dead holder's id.
 */
const STALE_MS = { dead: 2000, unknown: 30_000, alive: 900_000 };
const POLL_MS = 20;

/** Loaded on first use, as it installs exit handlers. */
async function lockfile() {
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  const earlier = signals.flatMap((signal) => process.rawListeners(signal));
  const library = await import("proper-lockfile");
  // They end the process when they find no other listener, so they must run before a program's `once` has removed itself.
  for (const signal of signals) {
    const added = process.rawListeners(signal).filter((listener) => !earlier.includes(listener)) as (() => void)[];
    for (const listener of added) process.off(signal, listener).prependListener(signal as NodeJS.Signals, listener);
  }
  return library.default;
}

/** Lets one caller at a time, in any process, work on a path. The others wait, but not for a holder that died. */
export async function withLock<T>(path: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  await makePrivateFolder(dirname(path));
  signal?.throwIfAborted();
  // Waiters try in turn: two that cleared a stale lock together could both get in.
  const inTurn = async () => {
    const endTurn = await tryLock(`${path}.turn`, STALE_MS.dead);
    return endTurn && tryLock(path, STALE_MS[await holderOf(path)]).finally(endTurn);
  };
  let release = await inTurn();
  while (!release) release = await sleep(POLL_MS, undefined, { signal }).then(inTurn);
  try {
    await writeFile(`${path}.holder`, `${process.pid}@${hostname()}`, { mode: PRIVATE_FILE });
    return await work();
  } finally {
    await rm(`${path}.holder`, { force: true }).finally(release);
  }
}

export async function isLocked(path: string): Promise<boolean> {
  const holder = await holderOf(path);
  return holder !== "dead" && (await lockfile()).check(path, { realpath: false, stale: STALE_MS[holder] });
}

/** Gives the function that lets go, or undefined if someone else has the lock. */
async function tryLock(path: string, stale: number): Promise<(() => Promise<void>) | undefined> {
  try {
    // By default, a lock that is lost or removed would crash the process from a timer.
    const release = await (await lockfile()).lock(path, { realpath: false, stale, update: 1000, onCompromised() {} });
    return () => release().catch(() => {});
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ELOCKED") return undefined;
    throw error;
  }
}

async function holderOf(path: string): Promise<keyof typeof STALE_MS> {
  const [pid, host] = (await readIfPresent(`${path}.holder`))?.split("@") ?? [];
  if (host !== hostname()) return "unknown";
  try {
    process.kill(Number(pid), 0); // Signal 0 sends nothing.
    return "alive";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM" ? "alive" : "dead";
  }
}
