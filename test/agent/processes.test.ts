import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test, vi } from "vitest";
import { approve, pendingActions, recall } from "../../addons/production/index.js";
import { isLocked, withLock } from "../../addons/storage/lock.js";
import { agentOf, temporaryFolder, toolOf } from "./helpers.js";

async function start(...args) {
  const child = spawn(process.execPath, ["--import", "tsx", join(import.meta.dirname, "child.ts"), ...args], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  const exited = once(child, "exit");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  await lines.next();
  const go = async () => {
    child.stdin.end();
    return (await lines.next()).value;
  };
  return { child, exited, go };
}

async function together(...commands) {
  const children = await Promise.all(commands.map((args) => start(...args)));
  const endings = await Promise.all(children.map(({ go }) => go()));
  // Their deadlines are ten minutes away, so a timer left behind would hang here.
  for (const { exited } of children) expect((await exited)[0]).toBe(0);
  return endings;
}

async function waitingAction() {
  const store = temporaryFolder();
  expect(await together(["ask", store])).toEqual(["needs_approval"]);
  const [{ id }] = await pendingActions({ store });
  return { store, id, payments: () => readFileSync(join(store, "payments"), "utf8") };
}

test("two processes approve together after a restart, and the action runs once", async () => {
  const { store, id, payments } = await waitingAction();
  const endings = await together(["approve", store, id], ["approve", store, id]);
  expect(endings.sort()).toEqual(["already_decided", "answered"]);
  expect(payments()).toBe("paid\n");
});

test("an action whose process is killed is uncertain, and is not run again", async () => {
  const { store, id, payments } = await waitingAction();
  const { child, exited, go } = await start("stall", store, id);
  expect(await go()).toBe("acting");
  expect(await pendingActions({ store })).toMatchObject([{ status: "running" }]);
  child.kill("SIGKILL");
  await exited;
  expect(await pendingActions({ store })).toMatchObject([{ status: "uncertain" }]);

  const pay = vi.fn();
  const agent = agentOf(({ messages }) => messages.at(-1).content, {
    tools: [toolOf("pay", pay, { needsApproval: true })],
  });
  expect((await approve(agent, id, { store })).answer).toContain("Error (uncertain)");
  expect(pay).not.toHaveBeenCalled();
  expect(payments()).toBe("paid\n");
});

test("two processes in one conversation lose no turn", async () => {
  const store = temporaryFolder();
  await together(["chat", store, "a"], ["chat", store, "b"]);
  const questions = (await recall("c", { store })).filter(({ role }) => role === "user");
  expect(new Set(questions.map(({ content }) => content)).size).toBe(20);
});

test("a process whose only work hangs lives until the deadline", async () => {
  expect(await together(["hang", temporaryFolder()])).toEqual(["deadline"]);
});

test("a lock from another machine holds until its heartbeat stops", async () => {
  const path = join(temporaryFolder(), "file");
  mkdirSync(`${path}.lock`);
  writeFileSync(`${path}.holder`, "1@elsewhere");
  await expect(withLock(path, async () => "in", AbortSignal.timeout(60))).rejects.toMatchObject({ name: "AbortError" });
  utimesSync(`${path}.lock`, 0, 0);
  expect(await withLock(path, () => isLocked(path))).toBe(true);
  expect(await isLocked(path)).toBe(false);
});

test("a holder that is busy or suspended for minutes keeps its lock", async () => {
  const path = join(temporaryFolder(), "file");
  await withLock(path, async () => {
    const silentSince = new Date(Date.now() - 300_000);
    utimesSync(`${path}.lock`, silentSince, silentSince);
    expect(await isLocked(path)).toBe(true);
    const second = withLock(path, async () => "in", AbortSignal.timeout(60));
    await expect(second).rejects.toMatchObject({ name: "AbortError" });
  });
});

test("waiters that find a stale lock together get in one at a time", async () => {
  const path = join(temporaryFolder(), "file");
  mkdirSync(`${path}.lock`);
  utimesSync(`${path}.lock`, 0, 0);
  let inside = 0;
  const visit = async () => {
    const seen = ++inside;
    await new Promise((resolve) => setTimeout(resolve, 5));
    inside--;
    return seen;
  };
  expect(await Promise.all(Array.from({ length: 8 }, () => withLock(path, visit)))).toEqual(Array(8).fill(1));
});
