import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { drawCard } from "../../src/engine/publish/export/draw-card.js";
import { differingPages } from "../../src/engine/publish/export/pages.js";
import { drawable, drawableCharacter, drawableName } from "../../src/site/cards/drawable.js";
import {
  bettor,
  contestant,
  following,
  market,
  publisher,
  round,
  snapshot,
  timeMs,
  voided,
} from "../support/invented-record.js";
import { scratchDir } from "../support/scratch.js";
import { hostileSite, type Site, siteOf, steadyRecord, translatedSiteOf, unescaped } from "./sites.js";

// The real drawer runs, and the spy only shows the text that it was given.
vi.mock("../../src/engine/publish/export/draw-card.js", { spy: true });

const bytesOf = (site: Site, path: string) => readFileSync(join(site.dir, path));
const cardsOf = (site: Site) => site.files().filter((path) => path.startsWith("cards/"));
const textOf = ({ props: { children } }) => (typeof children === "string" ? children : children.flatMap(textOf));

/** The lines of text on a card, found by its pixels among those that were drawn. */
function linesOn(site: Site, path: string): string[] {
  const { calls, results } = vi.mocked(drawCard).mock;
  const pixels = bytesOf(site, path).subarray(-1000);
  return textOf(calls[results.findIndex(({ value }) => value.subarray(-1000).equals(pixels))][0]);
}

const pair = () => [bettor("ann", "Yes", 160), bettor("bob", "No", 250)];

describe("a card of forecasts", () => {
  const early = siteOf(steadyRecord(2, { ann: 0.9, bob: 0.1 }, { rehearsal: true }));
  const late = siteOf(steadyRecord(40, { ann: 0.9, bob: 0.1 }));

  test("is a PNG of 1200 by 630 whose checksums hold, and its page names it", () => {
    const pages = {
      "index.html": "home",
      "agents/ann.html": "agents-ann",
      "pairs/ann.vs.bob.html": "pairs-ann.vs.bob",
    };
    for (const [page, name] of Object.entries(pages)) {
      expect(late.text(page)).toContain(
        `<meta property="og:image" content="https://bench.example/cards/${name}.png"/>`,
      );
      const png = bytesOf(late, `cards/${name}.png`);
      expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", 1200, 630]);
      for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
        const end = at + 8 + png.readUInt32BE(at);
        expect(png.readUInt32BE(end)).toBe(crc32(png.subarray(at + 4, end)));
      }
    }
  });

  test.each([
    ["home", "After 10 resolved questions, no agent is confirmed better or worse than the market.", "10 questions"],
    ["agents-ann", "Against the crowd: looks better, not confirmed", "10 scored questions"],
    ["pairs-ann.vs.bob", "Too early to call", "10 questions that both answered"],
  ])("%s claims no more than its page, and has the date and the sample", (name, verdict, sample) => {
    const scope = `Results up to 10 October 2026 · ${sample}`;
    expect(linesOn(early, `cards/${name}.png`)).toEqual(
      expect.arrayContaining([verdict, scope, "Rehearsal: not a real result", "bench.example"]),
    );
  });

  test("of a pair shows nobody ahead before there is a margin to scale that by", () => {
    expect([early, late].map((site) => linesOn(site, "cards/pairs-ann.vs.bob.png").includes("ANN ahead"))).toEqual([
      false,
      true,
    ]);
  });

  test("names a winner once its page does", () => {
    expect(linesOn(late, "cards/pairs-ann.vs.bob.png")).toContain("ANN beats BOB");
    expect(linesOn(late, "cards/agents-bob.png")).toContain("Against the crowd: confirmed worse");
    expect(linesOn(late, "cards/home.png").join()).not.toMatch(/rehearsal/i);
  });

  test("has the same bytes each time, so that `site --check` notices another picture", () => {
    expect(differingPages(early.dir)).toEqual([]);
    early.write("cards/agents-ann.png", bytesOf(late, "cards/agents-ann.png"));
    expect(differingPages(early.dir)).toEqual(["cards/agents-ann.png"]);
  });

  test("and its badge say the same", () => {
    expect(early.text("badges/ann.svg")).toContain(
      "<title>AgentpitBench rehearsal: ANN against the crowd: looks better, not confirmed (10 questions)</title>",
    );
    expect(late.text("badges/ann.svg")).toMatch(
      />ANN against the crowd: confirmed better<\/text>.*>200 questions<\/text>/,
    );
    expect(late.text("agents/ann.html")).toContain(
      "[![ANN on AgentpitBench](https://bench.example/badges/ann.svg)](https://bench.example/agents/ann.html)",
    );
  });
});

describe("a round's card", () => {
  const rounds = [round(1, "Yes", pair()), round(2, "open", pair())];

  test("has its picks and its result, and goes with them when the round is void", () => {
    const takenAtMs = timeMs(4);
    const played = snapshot({ rounds, takenAtMs });
    const site = siteOf(played);
    expect(linesOn(site, "cards/rounds-1.png")).toEqual(
      expect.arrayContaining(["Question r1?", "The result: Yes", "Won: +60.00", "9 October 2026 · 1 of 2 right"]),
    );
    expect(linesOn(site, "cards/rounds-2.png")).toContain("The bets are in, and the result is not yet known");
    site.export(following(played, snapshot({ rounds: [rounds[0], voided(rounds[1])], takenAtMs })), { pages: false });
    expect(cardsOf(site).filter((path) => path.includes("rounds"))).toEqual(["cards/rounds-1.png"]);
    expect(site.text("rounds/2.html")).not.toContain("cards/");
  });

  test.each([
    [13, true],
    [15, false],
  ])("when the ledger's head is %i days on: %s", (days, hasCard) => {
    const later = round(3, "open", pair(), { startedAtMs: timeMs(days), endedAtMs: timeMs(days, 1) });
    const site = siteOf(snapshot({ rounds: [...rounds, later], takenAtMs: timeMs(100) }));
    expect(cardsOf(site).includes("cards/rounds-1.png")).toBe(hasCard);
    expect(site.text("rounds/1.html").includes("og:image")).toBe(hasCard);
  });

  test("is the only one that a new round draws", () => {
    const [cacheDir, played] = [scratchDir(), steadyRecord(2, { ann: 0.9, bob: 0.1 })];
    const site = siteOf(played, { cacheDir });
    const drawn = vi.mocked(drawCard).mock.calls.length;
    const next = steadyRecord(2, { ann: 0.9, bob: 0.1 }, { revision: "next", rounds: [rounds[0]] });
    site.export(following(played, next), { cacheDir });
    expect(vi.mocked(drawCard).mock.calls.length - drawn).toBe(1);
  });
});

describe("text on a card", () => {
  test.each([
    ["İstanbul Başakşehir – Ολυμπιακός – Зенит", "İstanbul Başakşehir – Ολυμπιακός – Зенит"],
    ["Zoe\u0308 wins 🏆👍🏽?", "Zoë wins ?"],
    ["Will भारत win?", "fallback"],
    ["BTC ≥ ₹5,000?", "BTC >= ₹5,000?"],
    ["x ≠ 5", "fallback"],
  ])("%s becomes %s", (text, drawn) => expect(drawable(text, 99, "fallback")).toBe(drawn));

  test("tells long names apart", () => {
    expect(["4.5", "4.6"].map((version) => drawableName(`Claude Sonnet Thinking ${version}`, "key", 13))).toEqual([
      expect.stringMatching(/^Claude .*…g 4\.5$/),
      expect.stringMatching(/^Claude .*…g 4\.6$/),
    ]);
  });

  test("has only characters that the font has", async () => {
    const { default: satori } = await import("satori");
    const all = Array.from({ length: 0x3000 }, (_, code) => String.fromCharCode(code));
    const fonts = ["latin", "latin-ext", "vietnamese", "greek", "cyrillic"].map((name) => ({
      name,
      data: readFileSync(`node_modules/@fontsource/inter/files/inter-${name}-400-normal.woff`),
    }));
    const missing: string[] = [];
    const children = `${all.filter((each) => drawableCharacter.test(each)).join(" ")} भ`;
    const loadAdditionalAsset = async (_code: string, text: string) => void missing.push(text);
    await satori({ type: "div", props: { children } }, { width: 1200, fonts, loadAdditionalAsset });
    expect(missing).toEqual(["भ"]);
  });

  test("in another script gives way to what the font can say", () => {
    const everyone = [{ ...contestant("ann"), name: "अन्ना" }];
    const listed = market("r", { question: "誰が勝つ?", outcomes: ["東京", "大阪"] });
    const rounds = [round(1, "大阪", [bettor("ann", "東京", 160, 100, {})], { market: listed })];
    const site = siteOf(snapshot({ roster: everyone, rounds }));
    expect(linesOn(site, "cards/agents-ann.png")).toContain("ann");
    expect(linesOn(site, "cards/rounds-1.png")).toEqual(
      expect.arrayContaining(["A question from a prediction market", "The result: Outcome 2", "Outcome 1"]),
    );
  });

  test("stays text, as it does in a badge and its line", () => {
    const site = hostileSite();
    expect(linesOn(site, "cards/agents-ann.png")).toContainEqual(expect.stringMatching(/^=1\+1<\/title>.*…WWWWW$/));
    expect([...new Set(site.text("badges/ann.svg").match(/<\w+/g))]).toEqual(
      "<svg <title <rect <path <g <text".split(" "),
    );
    expect(unescaped(site.text("agents/ann.html"))).toContain(String.raw`[![=1+1\</title\>\</text\>\]\]\>`);
    expect(unescaped(site.text("agents/ann.html"))).toContain("](https://bench.example/it's;$%28x%29/badges/ann.svg)]");
  });
});

test("files leave with their agent or their language, and someone else's stay", () => {
  const site = translatedSiteOf(snapshot());
  const theirs = ["badges/mine.svg", "cards/mine.png", "tr/mine.html"];
  for (const path of theirs) writeFileSync(join(site.dir, path), "mine");
  expect(site.files()).toEqual(
    expect.arrayContaining(["cards/agents-bob.png", "badges/bob.svg", "hi/agents/bob.html"]),
  );
  site.export(following(snapshot(), snapshot({ roster: [contestant("ann")] })), {
    publisher: { ...publisher, languages: ["en", "ta"] },
  });
  expect(site.files().filter((path) => /bob|mine|^(hi|tr)\//.test(path))).toEqual(theirs);
  expect(() => readFileSync(join(site.dir, "hi"))).toThrow("ENOENT");
});

test("a baseline never passes for an AI, nor other rules for the standard ones", () => {
  const everyone = [{ ...contestant("ann"), cli: "baseline", model: "coin" }, contestant("bob")];
  const { ruleBook } = snapshot();
  const parts = {
    roster: everyone,
    everyContestant: everyone,
    ruleBook: { ...ruleBook, rules: { ...ruleBook.rules, stake: 50 } },
  };
  const site = siteOf(steadyRecord(2, { ann: 0.5, bob: 0.1 }, parts));
  const aboutAnn = site
    .files()
    .filter((path) => /^index|home|standings\.svg|^(agents|badges|cards|charts|pairs)\/.*ann/.test(path));
  expect(aboutAnn).toHaveLength(11);
  for (const path of aboutAnn) {
    const text = path.endsWith(".png")
      ? linesOn(site, path).join()
      : site
          .text(path)
          .replace(/<[^>]*>/g, " ")
          .replace(/ +/g, " ");
    expect(text, path).toMatch(/no AI/);
    expect(text, path).toMatch(/not (play by )?the standard rules/i);
  }
  expect(linesOn(site, "cards/agents-bob.png").join()).not.toContain("no AI");
  // A phone of 360 px leaves 328 between the page's margins.
  expect(Number(/<svg[^>]* width="(\d+)"/.exec(site.text("badges/ann.svg"))?.[1])).toBeLessThanOrEqual(328);
});

test("a round's card names its baselines", () => {
  const everyone = [{ ...contestant("ann"), cli: "baseline", model: "coin" }, contestant("bob")];
  const parts = { roster: everyone, everyContestant: everyone, takenAtMs: timeMs(4) };
  const [ann, bob] = pair();
  const lines = linesOn(
    siteOf(snapshot({ rounds: [round(1, "open", [{ ...ann, requestedModel: "coin" }, bob])], ...parts })),
    "cards/rounds-1.png",
  ).join();
  expect(lines).toContain("Baseline, no AI: ANN ·");
  expect(lines).toContain("2 entrants");
});

test("a card that cannot be drawn holds up no void, leaves no older picture, and is tried again", () => {
  const [cacheDir, rounds] = [scratchDir(), [round(1, "Yes", pair())]];
  const played = steadyRecord(1, { ann: 0.9 }, { rounds });
  const site = siteOf(played, { cacheDir });
  const changes = { rounds: rounds.map((each) => voided(each)), revision: "next", sweepsRevision: "next" };
  const later = following(played, steadyRecord(2, { ann: 0.9 }, changes));
  vi.mocked(drawCard).mockImplementationOnce(() => expect.unreachable("no font"));
  expect(site.export(later, { cacheDir }).cardsFailure).toContain("no font");
  expect([cardsOf(site), site.text("rounds/1.html").includes("chose it")]).toEqual([[], false]);
  expect(site.export(later, { cacheDir })).not.toHaveProperty("cardsFailure");
  expect(cardsOf(site)).toEqual(["cards/agents-ann.png", "cards/home.png"]);
});
