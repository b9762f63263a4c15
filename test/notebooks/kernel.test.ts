import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { startKernel } from "../../scripts/notebooks/kernel.js";
import { LAUNCHER } from "../../scripts/notebooks/kernelspec.js";
import { folderWith } from "../eval/files.js";

/** An environment in which the kernel's process runs this code first. */
function runningFirst(code) {
  const file = join(folderWith({ "first.cjs": code }), "first.cjs");
  return { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(file)}` };
}

test("a kernel starts without waiting on a worker thread, so no request can arrive between its binds", async () => {
  const occupyTheOnlyWorker = 'require("node:crypto").pbkdf2("", "", 2 ** 31 - 1, 64, "sha512", () => {})';
  const kernel = await startKernel(folderWith(), { ...runningFirst(occupyTheOnlyWorker), UV_THREADPOOL_SIZE: "1" });
  onTestFinished(() => kernel.stop());
  const outputs = [];
  await kernel.execute("6 * 7", (message) => outputs.push(message.content));
  expect(outputs).toEqual([{ name: "stdout", text: "42\n" }]);
});

test("a kernel that is given a port in use says so and exits", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const ports = { shell_port: server.address().port, iopub_port: 0, control_port: 0, stdin_port: 0, hb_port: 0 };
  const connection = JSON.stringify({ transport: "tcp", ip: "127.0.0.1", key: "key", ...ports });
  const file = join(folderWith({ "connection.json": connection }), "connection.json");

  await expect(promisify(execFile)(process.execPath, [LAUNCHER, file], { timeout: 50_000 })).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/could not listen.*EADDRINUSE/s),
  });
});

test("a kernel that dies while starting is reported with its last words", async () => {
  const env = runningFirst('throw new Error("no room")');
  await expect(startKernel(folderWith(), env)).rejects.toThrow(/The kernel stopped \(exit code 1\).*Error: no room/s);
});

test("a kernel that never gets ready is stopped", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const env = runningFirst("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000)");
  const outcome = startKernel(folderWith(), env).catch((error) => error);
  await vi.waitUntil(() => vi.getTimerCount() > 0, { timeout: 30_000 });
  vi.runAllTimers();
  expect((await outcome).message).toContain("It had not started after 120 s.");
});
