// The site of a rehearsal on 945 real games.
import { basename, dirname } from "node:path";
import { afterAll, expect } from "vitest";
import { openPreviewServer } from "../../../src/cli/preview-server.js";
import { readLanguages } from "../../../src/engine/publish/export/languages.js";
import { siteAt } from "../../engine/publish/export/site.js";
import { launchChromium } from "../../support/chromium.js";
import { outsideData, testWithOutsideData } from "../../support/outside-data.js";
import { pitboss } from "../../support/pitboss.js";
import { scratchDir } from "../../support/scratch.js";
import { brokenLinksOf, languages, pagesOf } from "../sites.js";
import { faultsInBrowser, markupFaultsOf, samplePagesOf } from "./faults.js";

const [site, home] = [siteAt(), scratchDir()];
const browser = await launchChromium();
const server = await openPreviewServer(0);
server.serve(dirname(site.dir));
const subPath = `${server.url}${basename(site.dir)}/`;
afterAll(async () => {
  server.close();
  await browser.close();
});

let rehearsal: Promise<void> | undefined;
async function rehearse() {
  const markets = outsideData("replay/games.jsonl");
  await pitboss(["rehearse", "--headless", "--seed", "7", "--markets", markets, "--home", home], { reject: true });
  await pitboss(["export", "--home", home, "--out", site.dir], { reject: true });
  await pitboss(["site", site.dir], { reject: true });
}

function siteTest(name: string, body: () => unknown) {
  const afterRehearsal = async () => {
    rehearsal ??= rehearse();
    await rehearsal;
    await body();
  };
  testWithOutsideData(name, afterRehearsal, 1_200_000);
}

/** The text of each cell of a table, by rows, as a reader without JavaScript gets it. */
async function rowsOf(path: string, label: string) {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(subPath + path);
  const rows = await page
    .locator(`table[aria-label="${label}"] tbody tr`)
    // biome-ignore lint/performance/useDomNodeTextContent: the lines as drawn are wanted
    .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.innerText.split("\n"))));
  await page.close();
  return rows;
}

/** Reads the number that a cell begins with, by Unicode's own decimal mark for the language. */
function figureIn(code: string) {
  const [, mark] = (0.5).toLocaleString(code);
  return ([text]: string[]) =>
    Number.parseFloat(
      text
        .replace(/[%✓]/g, "")
        .replaceAll(mark === "," ? "." : ",", "")
        .replace(mark, "."),
    );
}
const figure = figureIn("en");
const near = (value: number, decimals: number) =>
  expect.toSatisfy((shown) => Math.abs(shown - value) <= 0.5001 / 10 ** decimals);

siteTest("no link is broken, and every page is valid HTML", () => {
  expect(pagesOf(site).length).toBeGreaterThan(300);
  expect(brokenLinksOf(site)).toEqual([]);
  expect(markupFaultsOf(site, pagesOf(site))).toEqual([]);
});

for (const [colorScheme, width, root] of [
  ["light", 360, subPath],
  ["dark", 360, `file://${site.dir}/`],
  ["light", 1280, `file://${site.dir}/`],
  ["dark", 1280, subPath],
] as const) {
  siteTest(`every kind of page is accessible and fits, in the ${colorScheme} theme at ${width} px`, async () => {
    const page = await browser.newPage({ colorScheme, viewport: { width, height: 800 } });
    const faults = [];
    for (const path of samplePagesOf(site)) faults.push(...(await faultsInBrowser(page, root + path)));
    await page.close();
    expect(faults).toEqual([]);
  });
}

for (const { code, name, messages } of readLanguages(languages)) {
  const home = code === "en" ? "index.html" : `${code}/index.html`;
  const said = (english: string) => messages[english] ?? english;
  const figure = figureIn(code);
  siteTest(`the home page's figures equal the JSON, in ${name}`, async () => {
    const { forecast_accuracy: forecasts, betting_record: betting } = site.json("data/metrics.json");
    const standings = await rowsOf(home, said("Forecast standings"));
    expect(standings.map(([[name], , ...figures]) => [name, ...figures.slice(0, 4).map(figure)])).toEqual(
      forecasts.agents.map(({ name, vs_crowd, rank, brier, coverage }) => {
        return [name, near(vs_crowd.mean_diff, 4), rank, near(brier, 4), near(coverage * 100, 0)];
      }),
    );
    const profits = await rowsOf(home, said("Betting standings"));
    expect(profits.map(([[name], , profit]) => [name, figure(profit)])).toEqual(
      [...betting.agents, { ...betting.crowd, name: said("The Crowd") }].map(({ name, net_pnl }) => [
        name,
        near(net_pnl, 2),
      ]),
    );
    const pairs = await rowsOf(home, said("Head to head"));
    expect(pairs.map(([, , gap]) => Math.abs(figure(gap))).sort()).toEqual(
      forecasts.pairs
        .map(({ mean_diff }) => Math.abs(mean_diff))
        .sort()
        .map((gap) => near(gap, 4)),
    );
  });

  siteTest(`an agent's and a pair's figures equal the JSON, in ${name}`, async () => {
    const { agents, pairs } = site.json("data/metrics.json").forecast_accuracy;
    const page = await browser.newPage({ javaScriptEnabled: false });
    const figuresOn = async (path: string, ...labels: string[]) => {
      await page.goto(subPath + home.replace("index.html", path));
      const named = (label: string) =>
        page.locator("dl.figures > div", { has: page.getByText(said(label), { exact: true }) });
      return Promise.all(labels.map(async (label) => figure([await named(label).locator("dd").first().innerText()])));
    };
    for (const { agent, vs_crowd, brier, answered } of agents) {
      expect(await figuresOn(`agents/${agent}.html`, "Gap to the crowd", "Brier score", "Answered")).toEqual([
        near(vs_crowd.mean_diff, 4),
        near(brier, 4),
        near(answered * 100, 0),
      ]);
    }
    for (const { a, b, mean_diff } of pairs) {
      const [gap] = await figuresOn(`pairs/${a}.vs.${b}.html`, "Gap");
      expect(Math.abs(gap)).toEqual(near(Math.abs(mean_diff), 4));
    }
    await page.close();
  });
}

siteTest("a sweep's forecasts and scores equal its sealed file and its results", async () => {
  const { date, file, results } = site.json("data/sealed.json").find(({ forecasts }) => forecasts === 120);
  const [sealed, { markets }] = [site.json(file), site.json(results)];
  const rows = await rowsOf(`sweeps/${date}.html`, "Every question, with each forecast");
  const expected = sealed.markets.map(({ id, question, outcomes }) => {
    const { winner, brier } = markets.find(({ market_id }) => market_id === id);
    const own = sealed.forecasts
      .filter(({ market_id }) => market_id === id)
      .sort((a, b) => a.agent.localeCompare(b.agent));
    return [
      question,
      winner,
      ...own.map(({ agent, probabilities }) => [near(probabilities[outcomes[0]] * 100, 0), near(brier[agent], 4)]),
    ];
  });
  const shown = rows.map(([[question], [winner], , ...cells]) => [
    question,
    winner,
    ...cells.map((lines) => lines.map((line) => figure([line]))),
  ]);
  expect(shown).toEqual(expected);
});

siteTest("the keyboard can skip to the content and unfold a chart's figures", async () => {
  const page = await browser.newPage();
  await page.goto(`${subPath}index.html`);
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  expect(page.url()).toMatch(/#content$/);
  for (let presses = 0; presses < 10 && (await page.locator("summary:focus").count()) === 0; presses += 1) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  expect(await page.getByRole("table", { name: "The intervals behind the bars" }).isVisible()).toBe(true);
  await page.close();
});
