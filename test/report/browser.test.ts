// It needs `chromium` on the PATH, or a browser's path in PLAINLOOP_BROWSER. Only CI insists on one.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { writeReport } from "../../index.js";
import { MARKUP, scored } from "./samples.js";

const { PATH = "", PLAINLOOP_BROWSER, CI } = process.env;
const candidates = PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = PLAINLOOP_BROWSER ?? candidates.find((path) => existsSync(path));

test.skipIf(!executablePath && !CI)("a report works offline, by keyboard, in both themes and on a phone", async () => {
  const { out } = await scored([5, 9, MARKUP, "cannot answer"]);
  await writeReport(join(out, "report.html"), out);
  const url = pathToFileURL(join(out, "report.html")).href;
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  const [requests, faults] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  const shown = () => page.locator(".question:visible .where").allTextContents();
  const colourOf = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((node) => getComputedStyle(node).fill);
  await page.goto(url);

  await page.keyboard.press("/");
  await page.keyboard.type("LEDGER moon");
  expect(await shown()).toEqual(["moon\nfacts"]);
  await page.getByLabel("Search").clear();
  await page.getByLabel("Category", { exact: true }).selectOption({ label: "sums (2)" });
  await page.getByLabel("Grade", { exact: true }).selectOption({ label: "correct (3)" });
  expect(await shown()).toEqual(["sum\nsums"]);
  await page.getByLabel("Failure", { exact: true }).focus();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  expect(await page.locator(".question[open]").innerText()).toContain(`ledger ${MARKUP}`.slice(0, 30));

  // A link opens its question even when a filter hides it.
  await page.goto(url + (await page.locator(".question a").nth(1).getAttribute("href")));
  await expect.poll(() => page.locator("[open] > summary:focus").innerText()).toContain("What is 4 + 4?");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);

  const light = await colourOf(".chart text");
  await page.emulateMedia({ colorScheme: "dark" });
  expect([light, await colourOf(".chart text")]).toEqual(["rgb(28, 33, 39)", "rgb(228, 231, 235)"]);
  expect([requests, faults, await page.locator("img").count()]).toEqual([[url], [], 0]);

  await page.addScriptTag({ content: "document.title = 'ran'" }).catch(() => {});
  expect(await page.title()).toBe("Evaluation: scores");
});
