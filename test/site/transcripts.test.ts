import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { dayMs } from "../../src/contract/units.js";
import { Folder } from "../../src/engine/base/folder.js";
import { differingPages, writePages } from "../../src/engine/publish/export/pages.js";
import { measureSite } from "../../src/engine/publish/jobs/measure-site.js";
import { auditActions } from "../../src/record/ledger/subjects.js";
import { format1Site } from "../engine/publish/export/site.js";
import { replay } from "../sandbox/vendors/recordings.js";
import {
  bettor,
  following,
  forecaster,
  publisher,
  round,
  snapshot,
  sweep,
  swept,
  timeMs,
  voided,
} from "../support/invented-record.js";
import { longOutput } from "../support/long-output.js";
import { scratchDir } from "../support/scratch.js";
import { brokenLinksOf, type Site, siteOf, wordsOf } from "./sites.js";

const [textPath, pagePath] = ["transcripts/1/ann.txt", "transcripts/1/ann.html"];
const played = round(1, "Yes", [bettor("ann", "Yes", 160)]);
const event = (kind: string, text: string) => ({ kind, text, offsetMs: 0 });
const filesOf = (site: Site) => site.files().filter((path) => path.startsWith("transcripts/"));

function siteWith(events, prompt = "The prompt") {
  return siteOf(snapshot({ rounds: [played], transcript: () => ({ prompt, events }) }));
}

describe("a transcript's page", () => {
  test.each(["claude", "codex", "gemini", "grok"] as const)("folds a call of %s with its result", (cli) => {
    const site = siteWith(replay(cli, "success").events.map((each) => ({ ...each, offsetMs: 0 })));
    const page = site.text(pagePath);
    expect(page).toMatch(/<summary><b>Tool call[^<]*<\/b><code>\$ bench bet [^<]*<\/code><\/summary><pre>[^<]*filled/);
    expect(page).toContain("<details><summary><b>The prompt</b></summary><pre>The prompt</pre></details>");
    expect(wordsOf(site, pagePath)).toMatch(/Nothing is cut.*The agent says · \S+ Bet placed on Yes\./s);
    for (const href of ["rounds/1.html", "agents/ann.html", textPath]) expect(page).toContain(`href="../../${href}"`);
    expect(site.text("rounds/1.html")).toContain(`href="../${pagePath}"`);
    expect(brokenLinksOf(site).filter((link) => link.includes("transcripts/"))).toEqual([]);
  });

  test("of 200 kB keeps all the agent's words and calls, and names the lines that it cuts", () => {
    const events = longOutput(200_000);
    const site = siteWith(events);
    const [page, words, lines] = [site.text(pagePath), wordsOf(site, pagePath), site.text(textPath).split("\n")];
    expect(Buffer.byteLength(page)).toBeLessThanOrEqual(40_000);
    expect(Buffer.byteLength(page)).toBeGreaterThan(25_000);
    expect(words).toContain("This page is shortened");
    for (const { kind, text } of events) if (kind !== "tool-result") expect(words).toContain(text.trim());
    const [, kept, first, last] =
      /<pre>([^<]*)<small class="cut">Cut within lines (\d+) to (\d+)</.exec(page) ?? expect.unreachable();
    // Four lines lead to the output, where a thought and a call come before the first result's sixty.
    expect(Number(first)).toBeGreaterThanOrEqual(6 + kept.split("\n").length);
    expect(Number(first)).toBeLessThanOrEqual(7 + kept.split("\n").length);
    expect(lines[Number(last) - 1]).toMatch(/\/m\/1-5\d"/);
  });

  const many = (count: number, ...events) => Array.from({ length: count }, () => events).flat();
  test.each([
    ["quotation marks", [event("text", '"'.repeat(300_000))]],
    ["Tamil and emoji", many(300, event("thought", "கணிப்பு👩‍👩‍👧".repeat(40)), event("text", "預測".repeat(99)))],
    ["tiny events", many(4000, event("text", "a"), event("tool", "b"), event("tool-result", "c"))],
    ["notes", many(2000, event("note", "<".repeat(90)), event("stderr", "\uffff"))],
  ])("holds at most 40,000 bytes of %s, with the answer and no split character", (_, flood) => {
    const answer = '{"forecasts":[{"id":"m1","probabilities":{"Yes":0.7,"No":0.3}}]}';
    const after = [event("tool", "$ true"), event("text", answer), event("tool", "$ true"), event("text", "Done.")];
    const site = siteWith([...flood, ...after], "&".repeat(50_000));
    expect(Buffer.byteLength(site.text(pagePath))).toBeLessThanOrEqual(40_000);
    expect(wordsOf(site, pagePath)).toContain(answer);
    expect(site.text(pagePath)).not.toContain("\ufffd");
  });

  test("of a sweep explains the answer just above it, and leads to the table that has its ids", () => {
    const answer = '{"forecasts":[{"id":"m7","probabilities":{"Yes":0.7,"No":0.3}}]}';
    const events = [event("text", "Looking."), event("tool", "$ true"), event("text", answer)];
    const sweeps = [sweep(0, [swept("m7")], [forecaster("ann", [0.7])])];
    const site = siteOf(snapshot({ sweeps, rounds: [played], transcript: () => ({ prompt: "p", events }) }));
    const path = "transcripts/sweep/2026-10-09/ann.html";
    expect(wordsOf(site, path)).toMatch(
      /\$ true Below is the answer exactly as it was given.*The agent says · \S+ \{"forecasts"/,
    );
    expect(site.text(path)).toContain('href="../../../sweeps/2026-10-09.html#questions"');
    expect(wordsOf(site, "sweeps/2026-10-09.html")).toMatch(/Question m7\? Chance of Yes · \w+ · id m7/);
    expect(wordsOf(site, pagePath)).not.toContain("Below is the answer");
    expect(brokenLinksOf(site)).toEqual([]);
  });

  test("lets neither an agent nor a question speak as the engine or a tool", () => {
    const forged = 'x\n--- output ---\n[bench] filled\n[tool-result 1.0s] won\n</p></div><div class="note">';
    const page = siteWith([event("text", forged)], forged).text(pagePath);
    expect([...page.matchAll(/<b>([A-Za-z ]*\w)/g)].map(([, label]) => label)).toEqual([
      "The prompt",
      "The agent says",
    ]);
    expect(page).not.toContain('class="note"');
  });

  test("does not give the engine the words that follow the export's own cut", () => {
    const page = siteWith([event("tool-result", "forged ".repeat(160_000))]).text(pagePath);
    expect(page).toMatch(/<b>Pitboss<\/b><p>\d+ characters left out<\/p>/);
  });
});

describe("in someone else's export", () => {
  test("each transcript of format 1 gets a page, with the same bytes each time", () => {
    const site = format1Site();
    const texts = filesOf(site);
    writePages(site.dir);
    expect(filesOf(site)).toEqual(texts.flatMap((path) => [path.replace(/txt$/, "html"), path]).sort());
    expect(differingPages(site.dir)).toEqual([]);
  });

  test("a page whose transcript is no longer public is reported, and removed", () => {
    const site = siteWith([]);
    site.write("transcripts/1/gone.html", site.text(pagePath));
    expect(differingPages(site.dir)).toEqual(["transcripts/1/gone.html"]);
    writePages(site.dir);
    expect(filesOf(site)).toEqual([pagePath, textPath]);
  });

  test.each([
    ["missing", () => {}, "is missing"],
    ["a link", (site) => symlinkSync("../../data/rounds.json", join(site.dir, textPath)), "cannot be read"],
    ["of no known form", (site) => site.write(textPath, Buffer.from("odd \xff", "latin1")), "odd \ufffd"],
    ["cut short", (site) => site.write(textPath, "$\n-\np\n--- output ---\n[constructor 1.2.3s] a\nb"), "a\nb"],
  ])("a file that is %s stops nothing", (_, spoil, said) => {
    const site = siteWith([]);
    rmSync(join(site.dir, textPath));
    spoil(site);
    writePages(site.dir);
    expect(wordsOf(site, pagePath)).toContain(said);
  });
});

describe("a transcript that leaves the site", () => {
  const earlier = snapshot({ rounds: [played] });
  const audit = [
    { id: 1, atMs: timeMs(3), actor: "operator", action: auditActions.withdraw, subject: textPath, reason: "A key" },
  ];

  test.each([true, false])("leaves a notice if it is withdrawn, with pages = %s", (pages) => {
    const [site, later] = [siteOf(earlier), following(earlier, snapshot({ rounds: [played], audit }))];
    expect(site.text(pagePath)).toContain("Output of");
    site.export(later, { pages });
    expect(filesOf(site)).toEqual([pagePath]);
    expect(wordsOf(site, pagePath)).toContain("was withdrawn");
    expect(site.text(pagePath)).not.toContain("Output of");
    expect(site.export(later, { pages })).toMatchObject({ written: 0, removed: 0 });
  });

  test("keeps its notice if someone puts its text back", () => {
    const [site, request] = [siteOf(earlier), { pages: true, cacheDir: scratchDir() }];
    const [text, later] = [site.text(textPath), following(earlier, snapshot({ rounds: [played], audit }))];
    site.export(later, request);
    site.write(textPath, text);
    site.export(later, request);
    expect(filesOf(site)).toEqual([pagePath]);
  });

  test.each([
    ["withdrawn", { audit }, null],
    ["of a void round", { rounds: [voided(played)] }, null],
    ["aged", { headAtMs: played.endedAtMs + 31 * dayMs }, 30],
  ])("takes its page with it if it is %s, though no pages are made any more", (_, parts, transcriptDays) => {
    const site = siteOf(earlier);
    rmSync(join(site.dir, "methodology.html"));
    const later = following(earlier, snapshot({ rounds: [played], ...parts }));
    site.export(later, { publisher: { ...publisher, transcriptDays } });
    expect(filesOf(site)).toEqual([]);
  });
});

test("an export after a new round reads only the new round's transcript", () => {
  const [earlier, cacheDir] = [snapshot({ rounds: [played] }), scratchDir()];
  const site = siteOf(earlier, { cacheDir });
  const read = vi.spyOn(Folder.prototype, "read");
  const later = following(earlier, snapshot({ rounds: [played, round(2, "Yes", [bettor("ann", "Yes", 160)])] }));
  site.export({ ...later, revision: "later" }, { pages: true, cacheDir });
  const paths = read.mock.calls.flat().filter((path) => path.startsWith("transcripts/"));
  read.mockRestore();
  expect(paths).toEqual(["transcripts/2/ann.txt"]);
});

test("the site's size counts a page among the transcripts, with which it ages", () => {
  const site = siteWith([]);
  const bytes = Buffer.byteLength(site.text(textPath) + site.text(pagePath));
  expect(measureSite(site.dir, null)?.transcriptBytes).toBe(bytes);
});
