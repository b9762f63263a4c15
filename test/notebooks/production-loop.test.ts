import { expect, test } from "vitest";
import { dispatch } from "../../dist/index.js";
import { createReturnRequest, type ReturnRequest } from "../../notebooks/extras/order-support/agents.js";
import { ENCODED_TWICE } from "../../notebooks/labs/production_loop.js";
import { testLab } from "../labs/lab-cells.js";
import { codeCells, kernelFor } from "./lesson-kernel.js";
import { scratchFolder } from "./project.js";

const NOTEBOOK = "notebooks/extras/production_loop.ipynb";
const STORE = '"../../.plainloop/shop"';
const store = scratchFolder();

test("waiting actions are found and approved after the kernel is killed", { timeout: 600_000 }, async () => {
  const published = await codeCells(NOTEBOOK);
  expect(published.filter(({ source }) => source.includes(STORE))).toHaveLength(1);
  const cells = published.map((cell) => ({ ...cell, source: cell.source.replace(STORE, JSON.stringify(store)) }));
  const cell = (tag) => cells.find(({ tags }) => tags.includes(tag));
  const above = (tag) => cells.slice(0, cells.indexOf(cell(tag)));
  const libraryShop = above("library-pause").at(-1);

  const before = await kernelFor(NOTEBOOK);
  expect(await before.run(...above("pause"), cell("pause"))).toContain("Returns in the ledger: 0");
  expect(await before.run(libraryShop, cell("library-pause"))).toContain("needs_approval");
  await before.kill();

  const after = await kernelFor(NOTEBOOK);
  expect(await after.run(...above("pause"), cell("find"))).toMatch(/ticket 1 .*A-1001.*\nticket 2 .*A-1004/);
  const decided = await after.run(cell("decide"));
  expect(decided.match(/^R-\d +A-\d+/gm)).toEqual(["R-1  A-1001"]);
  expect(decided.match(/Nothing is waiting/g)).toHaveLength(1);
  expect(await after.run(libraryShop, cell("library-decide"))).toMatch(/answered.*^R-1 +A-1001/ms);

  // Deciding again starts no second return.
  for (const tag of ["decide", "library-decide"]) {
    expect((await after.run(cell(tag))).match(/^R-\d +A-\d+/gm)).toEqual(["R-1  A-1001"]);
  }
});

test("a call that is encoded twice really starts a return, so the lab is right to want a person", async () => {
  const ledger: ReturnRequest[] = [];
  await dispatch(ENCODED_TWICE, [{ ...createReturnRequest(ledger), needsApproval: false }]);
  expect(ledger).toMatchObject([{ orderId: "A-1004" }]);
});

const PARSED = "JSON.parse(call.function.arguments)";
const ID = `${PARSED}.order_id.trim().toUpperCase()`;
const RETURNABLE = "whyNotReturnable(order) === undefined";

testLab(
  NOTEBOOK,
  "needsPerson",
  [["decodes twice", PARSED, `[${PARSED}].map((args) => (typeof args === "string" ? JSON.parse(args) : args))[0]`]],
  [
    ["lets unreadable arguments through", "return true;", "return false;", "more than $50, and nobody was asked"],
    ["takes a missing id for an unknown order", ".order_id.", ".order_id?.", "more than $50, and nobody was asked"],
    ["throws for bad JSON", "return true;", 'throw new Error("Bad JSON");', "Your code threw"],
    ["searches the text for an id", "id === wanted", "call.function.arguments.toUpperCase().includes(id)", "keeping"],
    ["reads the id as it is written", ID, `${PARSED}.order_id.toString()`, " a-1004"],
    ["names the one order", "order.dollars > 50", 'order.id === "A-1004"', "C-2"],
    ["reads the price alone", RETURNABLE, "true", "A-1002"],
    ["includes $50", "> 50", ">= 50", "C-1"],
    ["tests only for delivery", RETURNABLE, 'order.status === "delivered"', "C-3"],
    ["stops any tool", 'call.function.name !== "create_return_request"', "false", "get_order"],
  ],
);
