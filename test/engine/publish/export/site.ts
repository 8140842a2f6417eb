import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { exportSite } from "../../../../src/engine/publish/export/export-site.js";
import {
  bettor,
  contestant,
  forecaster,
  forfeit,
  lockedOut,
  market,
  publisher,
  round,
  snapshot,
  sweep,
  swept,
  timeMs,
  voided,
} from "../../../support/invented-record.js";
import { scratchDir } from "../../../support/scratch.js";

/** An export's folder, as a test reads and spoils it. */
export function siteAt(dir = scratchDir()) {
  const text = (path: string) => readFileSync(join(dir, path), "utf8");
  const json = (path: string) => JSON.parse(text(path));
  const write = (path: string, content: string | Buffer) => writeFileSync(join(dir, path), content);
  const files = () =>
    readdirSync(dir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(dir, join(entry.parentPath, entry.name)))
      .sort();
  return {
    dir,
    text,
    json,
    write,
    files,
    contents: () => Object.fromEntries(files().map((path) => [path, text(path)])),
    export: (record, request = {}) =>
      exportSite(() => record, { dir, publisher, pages: false, cacheDir: null, ...request }),
    edit(path: string, change) {
      const content = json(path);
      change(content);
      write(path, JSON.stringify(content, null, 1));
    },
  };
}

export function exported(record) {
  const site = siteAt();
  site.export(record);
  return site;
}

/** Each holds a home, its export and its reports, as that release wrote them. Never edit them. */
export const firstReleaseDir = join(import.meta.dirname, "../../store/fixtures/release-0.1.0");
export const secondReleaseDir = join(import.meta.dirname, "../../store/fixtures/release-0.2.0");
export const thirdReleaseDir = join(import.meta.dirname, "../../store/fixtures/release-0.3.0");

/** A copy of the first release's export, which is in format 1. */
export function format1Site(dir = scratchDir()) {
  cpSync(join(firstReleaseDir, "site"), dir, { recursive: true });
  return siteAt(dir);
}

/** Something of everything: each kind of sweep, market, round and fill, with awkward labels. */
export function fullRecord(sealFormat: 1 | 2 | 3 = 1) {
  const odd = market("odd", {
    outcomes: ["__proto__", "10", "2"],
    prices: [0.5, 0.3, 0.2],
    question: 'Zoë, "😀" \ud83d?',
  });
  const day = (index: number, runs) => {
    const markets = [1, 2, 3, 4, 5, 6].map((each) =>
      swept(`${index}-${each}`, each % 3 === 0 ? "No" : "Yes", index === 0 && each === 1 ? timeMs(1, 11) : undefined),
    );
    return sweep(index, markets, runs);
  };
  const ann = () => forecaster("ann", [0.95, 0.8, 0.3, 0.7, 0.9, 0.05]);
  const bob = () =>
    forecaster("bob", [0.5, null, 0.75, 0.4, 0.65, 0.6], { modelSwitched: true, reportedModel: "other" });
  const pair = () => [bettor("ann", "Yes", 160), bettor("bob", "No", 250)];
  const live = { orders: "live" as const, wallet: "0xabc", transactions: ["0xdef"], rationale: 'Zoë,\n"sure"' };
  const linked = market("linked", { link: "https://agentpit.dev/start?market=owls", outcomes: ["Owls FC", "Foxes"] });
  return snapshot(
    {
      everyContestant: ["cat", "ann", "bob"].map(contestant),
      duels: [
        { id: 1, agent: "ann", name: "ANN", oldModel: "ann-0", newModel: "ann-1", date: "2026-10-10" },
        { id: 2, agent: "bob", name: "BOB", oldModel: "bob-1", newModel: "bob-2", date: null },
      ],
      sweeps: [
        day(-1, [ann(), bob()]),
        day(0, [ann(), bob(), forecaster("cat", Array(6).fill(null), { timedOut: true })]),
        day(1, [ann(), lockedOut("bob"), forecaster("duel1-old", Array(6).fill(0.5))]),
        sweep(
          4,
          [
            swept(odd, "__proto__"),
            swept("s", "split"),
            swept("v", "void"),
            swept("o", "open"),
            swept("e", "Yes", timeMs(4, 6.5)),
          ],
          [forecaster("ann", [[0.9, 0.06, 0.04], 0.5, 0.5, 0.1, 1])],
        ),
        sweep(5, [swept("unsealed", "open")], [forecaster("ann", [0.123456])], { endedAtMs: null }),
      ],
      rounds: [
        round(1, "Yes", pair(), { season: null, startedAtMs: timeMs(-1) }),
        round(2, "Yes", [bettor("ann", "Yes", 160), forfeit("bob")]),
        round(3, "Foxes", [bettor("ann", "Owls FC", 158.461538, 100, live), bettor("bob", "Foxes", 18, 7.2)], {
          market: linked,
        }),
        round(4, "split", pair()),
        round(5, "No", pair(), { kind: "high-stakes", stakeMicros: 500e6 }),
        round(6, "No", pair(), { kind: "summoned" }),
        voided(round(7, "Yes", pair())),
        voided(round(8, "open", pair()), "login"),
        voided(round(9, "void", pair()), "market"),
        round(10, "open", pair()),
        round(11, "Yes", pair(), { market: market("0-1"), sweptBefore: true }),
        round(12, "open", pair(), { state: "running", endedAtMs: null }),
      ],
      incidents: [
        {
          id: 1,
          cause: "engine",
          title: "No sweep on 2026-10-11",
          what: "The engine was down.",
          fix: "It was restarted.",
          code: null,
          params: null,
          evidence: "/home/operator/private",
          roundId: null,
          openedAtMs: timeMs(3),
          closedAtMs: timeMs(3),
        },
      ],
      audit: [
        { id: 1, atMs: timeMs(3), actor: "operator", action: "void", subject: "round 7", reason: "A stated reason" },
      ],
    },
    sealFormat,
  );
}
