// Sites of invented records, and ways to read their pages.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { knownLanguages } from "../../src/engine/base/languages.js";
import { writePages } from "../../src/engine/publish/export/pages.js";
import { format1Site, fullRecord, siteAt } from "../engine/publish/export/site.js";
import {
  bettor,
  contestant,
  publisher as examplePublisher,
  forecaster,
  market,
  round,
  snapshot,
  sweep,
  swept,
  timeMs,
} from "../support/invented-record.js";

export type Site = ReturnType<typeof siteAt>;

export const languages = knownLanguages();

export function siteOf(record, request = {}) {
  const site = siteAt();
  site.export(record, { pages: true, ...request });
  return site;
}

export function translatedSiteOf(record) {
  return siteOf(record, { publisher: { ...examplePublisher, languages } });
}

/**
 * Each day has five questions that the crowd prices at 50¢ and that end Yes. An agent gives Yes its own chance, then 5
 * points more, then 5 fewer, since nothing is confirmed without variance.
 */
export function steadyRecord(days: number, chances: Record<string, number>, parts = {}) {
  const sweeps = Array.from({ length: days }, (_, day) =>
    sweep(
      day,
      [1, 2, 3, 4, 5].map((each) => swept(market(`${day}-${each}`, { prices: [0.5, 0.5] }), "Yes", timeMs(day, 20))),
      Object.entries(chances).map(([agent, chance]) =>
        forecaster(agent, Array(5).fill(Number((chance + [0, 0.05, -0.05][day % 3]).toFixed(2)))),
      ),
    ),
  );
  const everyone = Object.keys(chances).map(contestant);
  return snapshot({ sweeps, roster: everyone, everyContestant: everyone, takenAtMs: timeMs(days), ...parts });
}

export const hostileText = `=1+1</title></text>]]><script>window.broken=1</script><img src=x onerror=x>"'&amp;\u202e\u0007${"W".repeat(70)}`;

export function hostileSite() {
  const listed = (id: string) =>
    market(id, { question: hostileText, category: hostileText, outcomes: [hostileText, "No"], link: "javascript:x()" });
  const named = { name: hostileText, requestedModel: hostileText, reportedModel: hostileText };
  const bet = bettor("ann", hostileText, 160, 100, { rationale: hostileText, quote: hostileText });
  const everyone = [{ ...contestant("ann"), name: hostileText, modelName: hostileText }, contestant("bob")];
  const [incident] = fullRecord().incidents;
  const record = snapshot({
    roster: everyone,
    everyContestant: everyone,
    sweeps: [0, 1].map((day) =>
      sweep(day, [swept(listed(`s${day}`), hostileText)], [forecaster("ann", [0.9], named), forecaster("bob", [0.2])]),
    ),
    rounds: [round(1, hostileText, [{ ...bet, ...named }], { market: listed("r") })],
    incidents: [{ ...incident, title: hostileText, what: hostileText, fix: hostileText }],
    audit: [{ id: 1, atMs: timeMs(3), actor: "operator", action: "veto", subject: hostileText, reason: hostileText }],
  });
  const publisher = {
    operator: hostileText,
    disclosure: hostileText,
    transcriptDays: null,
    languages,
    source: "https://code.example/it's;$(x).git",
    site: "https://bench.example/it's;$(x)",
  };
  return siteOf(record, { publisher });
}

const twelve = Object.fromEntries([..."abcdefghijkl"].map((key, index) => [`agent-${key}`, 0.2 + index / 20]));

export const unusualSites = {
  "an empty home": () => translatedSiteOf(snapshot()),
  "day one": () => translatedSiteOf(snapshot({ sweeps: [sweep(0, [swept("a", "open")], [forecaster("ann", [0.7])])] })),
  "the pre-season": () =>
    translatedSiteOf(
      snapshot({ takenAtMs: timeMs(-1), sweeps: [sweep(-2, [swept("a")], [forecaster("ann", [0.7])])] }),
    ),
  "12 agents": () => translatedSiteOf(steadyRecord(20, twelve)),
  "every kind of play, and a retired agent": () => translatedSiteOf(fullRecord()),
  "hostile text": hostileSite,
  "format 1": () => {
    const site = format1Site();
    writePages(site.dir);
    return site;
  },
};

export function pagesOf(site: Site) {
  return site.files().filter((path) => path.endsWith(".html"));
}

export function unescaped(markup: string) {
  const named = { lt: "<", gt: ">", quot: '"', amp: "&", "#x27": "'" };
  return markup.replace(/&(lt|gt|quot|amp|#x27);/g, (_, name) => named[name]);
}

/** What a page's main part says, with a space for each run of tags. */
export function wordsOf(site: Site, path: string) {
  const main = /<main.*<\/main>/s.exec(site.text(path))?.[0] ?? "";
  return unescaped(main.replace(/( ?<[^>]*> ?)+/g, " ").trim());
}

/** Links inside the site that lead to no file, or to no id in it. */
export function brokenLinksOf(site: Site) {
  return [...pagesOf(site), "feed.xml"].flatMap((page) =>
    [...site.text(page).matchAll(/ href="(?!https?:)([^"]*)"/g)].flatMap(([, href]) => {
      const [file, id] = unescaped(href).split("#");
      const path = file ? posix.join(posix.dirname(page), decodeURIComponent(file)) : page;
      const isInside = !file.startsWith("/") && !path.startsWith("..") && !file.endsWith("/");
      const isFound = isInside && existsSync(join(site.dir, path)) && (!id || site.text(path).includes(` id="${id}"`));
      return isFound ? [] : `${page}: ${href}`;
    }),
  );
}
