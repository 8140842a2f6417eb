import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { HtmlValidate } from "html-validate";
import type { Page } from "playwright-core";
import { pagesOf, type Site } from "../sites.js";

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const validator = new HtmlValidate({ root: true, extends: ["html-validate:standard"] });

/** The first page of each kind, and the last. */
export function samplePagesOf(site: Site) {
  const kinds = new Map<string, string[]>();
  for (const path of pagesOf(site)) {
    const kind = path.replace(/(agents|pairs|transcripts\/\w+)\/.*/, "$1").replace(/\d+/g, "0");
    kinds.set(kind, [kinds.get(kind)?.[0] ?? path, path]);
  }
  return [...new Set([...kinds.values()].flat())];
}

export function markupFaultsOf(site: Site, paths: string[]) {
  return paths.flatMap((path) =>
    validator
      .validateStringSync(site.text(path))
      .results.flatMap(({ messages }) => messages.map(({ message, selector }) => `${path}: ${selector}: ${message}`)),
  );
}

/** Opens a page with every folded table shown, and lists what is wrong with it as the browser draws it. */
export async function faultsInBrowser(page: Page, url: string) {
  const faults: string[] = [];
  const folder = url.replace(
    /(\/(hi|tr|ta))?(\/(agents|files|incidents|pairs|questions|rounds|sweeps|transcripts\/.*))?\/[^/]*$/,
    "/",
  );
  page.on("console", (message) => void faults.push(message.text()));
  page.on("request", (request) => void (request.url().startsWith(folder) || faults.push(`loads ${request.url()}`)));
  await page.goto(url);
  await page.removeAllListeners();
  await page.evaluate(`for (const details of document.querySelectorAll("details")) details.open = true; ${axeSource}`);
  const found: string[] = await page.evaluate(`axe.run({ preload: false }).then(({ violations }) => [
    ...violations.map(({ id, nodes }) => id + ": " + nodes[0].html.slice(0, 200)),
    ...(document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : []),
    ...[...document.querySelectorAll(".table")].flatMap((box) => box.scrollWidth > box.clientWidth + 1 ? box.firstChild.ariaLabel + " is cut off" : []),
    ...(document.scripts.length > 0 || window.broken ? ["has a script"] : []),
    ...(getComputedStyle(document.body).margin === "0px" ? [] : ["has no styles"]),
  ])`);
  return [...faults, ...found].map((fault) => `${url}: ${fault}`);
}
