import { afterAll, expect, test } from "vitest";
import { launchChromium } from "../../support/chromium.js";
import { forecaster, market, snapshot, sweep, swept } from "../../support/invented-record.js";
import { siteOf } from "../sites.js";
import { faultsInBrowser, markupFaultsOf } from "./faults.js";

const browser = await launchChromium();
afterAll(() => browser.close());

const outcomes = ["Argentina", "Bosnia and Herzegovina", "Brazil", "England", "France", "Germany", "Spain", "Another"];
const prices = [0.3, 0.02, 0.2, 0.1, 0.15, 0.08, 0.1, 0.05];
const forecast = [0.2, 0.01, 0.1, 0.12, 0.14, 0.03, 0.36, 0.04];
const path = "sweeps/2026-10-09.html";

test.each([
  [4, 360],
  [4, 800],
  [4, 1280],
  [7, 1280],
  [12, 1280],
])("eight outcomes and %i agents fit in %i px, and each chance is beside its outcome", async (agents, width) => {
  const cup = market("cup", { question: "Who will win the World Cup?", outcomes, prices });
  const runs = Array.from({ length: agents }, (_, index) => forecaster(`agent-${index}`, [forecast, 0.7]));
  const site = siteOf(snapshot({ sweeps: [sweep(0, [swept(cup, "Spain"), swept("other")], runs)] }));
  const page = await browser.newPage({ viewport: { width, height: 740 } });
  expect([...markupFaultsOf(site, [path]), ...(await faultsInBrowser(page, `file://${site.dir}/${path}`))]).toEqual([]);

  const textsOf = (selector: string) => page.locator(selector).allTextContents();
  expect(await textsOf("#q1 th")).toEqual([expect.stringContaining("Chance of Spain")]);
  expect(await textsOf("#q1 td[data-label=AGENT-0] b")).toEqual(["✓ 36%"]);
  expect(await textsOf("#q1-outcomes tbody th")).toEqual(outcomes.with(6, "Spainthe result"));
  expect((await textsOf("#q1-outcomes td[data-label=Crowd]")).join(" ")).toBe("30% 2% 20% 10% 15% 8% 10% 5%");
  expect((await textsOf("#q1-outcomes td[data-label=AGENT-0]")).join(" ")).toBe("20% 1% 10% 12% 14% 3% 36% 4%");
  await page.close();
});
