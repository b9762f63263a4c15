import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { download } from "../../addons/models/embedded/download.js";

const content = Buffer.from(Array.from({ length: 50_000 }, (_, i) => i % 251));
const file = { name: "weights", bytes: content.length, sha256: createHash("sha256").update(content).digest("hex") };

afterEach(() => vi.unstubAllEnvs());

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const target = join(mkdtempSync(join(tmpdir(), "download-")), "weights");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    target,
    server,
    origin,
    fetchIt: (onStatus = () => {}) => download(`${origin}/weights`, target, file, onStatus),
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

test("a network fault is named", async () => {
  const { fetchIt, server } = await serve(() => {});
  await once(server.close(), "close");
  await expect(fetchIt()).rejects.toThrow(/ECONNREFUSED/);
});

test("a rate limit is waited out, and the wait is announced", async () => {
  let requests = 0;
  const { fetchIt, target } = await serve((_, response) =>
    requests++ === 0 ? response.writeHead(429, { "retry-after": "0.05" }).end() : response.end(content),
  );
  const statuses = [];
  await fetchIt((status) => statuses.push(status));
  expect(statuses[0]).toMatch(/^Waiting 1 s for the rate limit/);
  expect(readFileSync(target).equals(content)).toBe(true);
});

test("HF_TOKEN goes to the hub, and not to the server that it redirects to", async () => {
  vi.stubEnv("HF_TOKEN", "made-up");
  const tokens = [];
  const storage = await serve((request, response) => {
    tokens.push(request.headers.authorization);
    response.end(content);
  });
  const hub = await serve((request, response) => {
    tokens.push(request.headers.authorization);
    response.writeHead(302, { location: storage.origin }).end();
  });
  await hub.fetchIt();
  expect(tokens).toEqual(["Bearer made-up", undefined]);
});

test("a proxy is used", async () => {
  const hub = await serve((_, response) => response.end(content));
  const proxy = await serve(() => {});
  const tunnels = [];
  proxy.server.on("connect", (request, socket) => {
    tunnels.push(`http://${request.url}`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(hub.server.address().port, "127.0.0.1")).pipe(socket);
  });
  vi.stubEnv("http_proxy", proxy.origin);
  vi.stubEnv("no_proxy", "");
  await hub.fetchIt();
  expect(tunnels).toEqual([hub.origin]);
});
