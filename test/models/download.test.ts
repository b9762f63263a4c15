import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { download } from "../../addons/models/embedded/download.js";

const content = Buffer.from(Array.from({ length: 50_000 }, (_, i) => i % 251));
const file = { name: "weights", bytes: content.length, sha256: createHash("sha256").update(content).digest("hex") };

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const target = join(mkdtempSync(join(tmpdir(), "download-")), "weights");
  return {
    target,
    fetchIt: () => download(`http://127.0.0.1:${server.address().port}/weights`, target, file, () => {}),
  };
}

test("an interrupted download carries on from where it stopped", async () => {
  const ranges = [];
  const { target, fetchIt } = await serve((request, response) => {
    ranges.push(request.headers.range);
    if (request.headers.range)
      return response.writeHead(206).end(content.subarray(Number(request.headers.range.match(/\d+/))));
    response.writeHead(200, { "content-length": content.length }).write(content.subarray(0, 20_000));
    setTimeout(() => response.destroy(), 300);
  });
  await expect(fetchIt()).rejects.toThrow(/Run again to carry on/);
  expect(existsSync(target)).toBe(false);
  const held = statSync(`${target}.part`).size;
  await fetchIt();
  expect(ranges).toEqual([undefined, `bytes=${held}-`]);
  expect(readFileSync(target).equals(content)).toBe(true);
});

test("a server that ignores the range starts the file again", async () => {
  const { target, fetchIt } = await serve((_, response) => response.end(content));
  writeFileSync(`${target}.part`, content.subarray(0, 100));
  await fetchIt();
  expect(readFileSync(target).equals(content)).toBe(true);
});

test("a file with the wrong checksum is deleted, never used", async () => {
  const { target, fetchIt } = await serve((_, response) => response.end(Buffer.from(content).reverse()));
  await expect(fetchIt()).rejects.toThrow(/checksum/);
  expect([existsSync(target), existsSync(`${target}.part`)]).toEqual([false, false]);
});

test("a refusal names its status", async () => {
  const { fetchIt } = await serve((_, response) => response.writeHead(404).end());
  await expect(fetchIt()).rejects.toThrow(/HTTP 404/);
});
