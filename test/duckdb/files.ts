import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { afterAll } from "vitest";

export const folder = mkdtempSync(join(tmpdir(), "plainloop-duckdb-"));
afterAll(() => rmSync(folder, { recursive: true }));

export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export async function writeParquet(name, select) {
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`COPY (${select}) TO '${join(folder, name)}' (FORMAT parquet)`);
  return join(folder, name);
}

export const orders = write(
  "orders.csv",
  `id,shop,day,Net sales (EUR)
1,Old Town,2024-01-01,"1,200.10"
2,old town,2024-01-02,0.20
3,Old Town,2024-01-09,
4,Quay,2024-01-09,70
4,Quay,2024-01-09,70
`,
);
export const shops = write("shops.csv", "shop,region,day\nOld Town,North,03/04/2024\nQuay,South,05/06/2024\n");
