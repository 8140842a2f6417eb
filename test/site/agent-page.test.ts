import { expect, test } from "vitest";
import { bettor, forecaster, market, round, snapshot, sweep, swept } from "../support/invented-record.js";
import { siteOf, steadyRecord, wordsOf } from "./sites.js";

/** Each day has five questions, of which three, four or five end Yes in turn: 80% in all. */
function confidenceRecord(days: number, chances: Record<string, number>) {
  const sweeps = Array.from({ length: days }, (_, day) =>
    sweep(
      day,
      [0, 1, 2, 3, 4].map((each) => swept(`${day}-${each}`, each < 3 + (day % 3) ? "Yes" : "No")),
      Object.entries(chances).map(([agent, chance]) => forecaster(agent, Array(5).fill(chance))),
    ),
  );
  return steadyRecord(0, chances, { sweeps });
}

test("an agent is called over- or under-confident only where luck does not explain it", () => {
  const site = siteOf(confidenceRecord(30, { bold: 0.99, shy: 0.55, near: 0.84, even: 0.5 }));
  expect(wordsOf(site, "agents/bold.html")).toContain(
    "It is over-confident, by more than luck explains. Over 150 questions, it gave its favourite outcome 99% on average, and that outcome happened 80% of the time.",
  );
  expect(wordsOf(site, "agents/shy.html")).toContain("It is under-confident");
  expect(wordsOf(site, "agents/near.html")).toContain("It is not confirmed to be over-confident or under-confident.");
  expect(wordsOf(site, "agents/even.html")).not.toContain("confident");
  expect(wordsOf(siteOf(confidenceRecord(3, { bold: 0.99 })), "agents/bold.html")).toContain(
    "It is too early to say whether it is over-confident",
  );
});

test("the worst calls begin with the worst Brier score, even where the crowd did worse, and list it once", () => {
  const markets = [
    swept(market("upset", { question: "The upset?", prices: [0.05, 0.95] })),
    swept(market("easy", { question: "The easy one?", prices: [0.9, 0.1] })),
  ];
  const site = siteOf(
    snapshot({ sweeps: [sweep(0, markets, [forecaster("ann", [0.1, 0.6]), forecaster("bob", [0.9, 0.2])])] }),
  );
  const worstOf = (agent: string) => /Worst calls.*Head to head/.exec(wordsOf(site, `agents/${agent}.html`))?.[0] ?? "";
  expect(worstOf("ann")).toMatch(/The upset\?.*10% Brier 0\.8100 5% Brier 0\.9025.*The easy one\?.*60% Brier 0\.1600/);
  expect(worstOf("bob").match(/The (upset|easy one)\?/g)).toEqual(["The easy one?"]);
});

test("a listed bet that the profit leaves out says so", () => {
  const rounds = [
    round(1, "Yes", [bettor("ann", "Yes", 160)]),
    round(2, "No", [bettor("ann", "Yes", 800, 500)], { kind: "high-stakes" }),
  ];
  const page = wordsOf(siteOf(snapshot({ rounds })), "agents/ann.html");
  expect(page).toContain("Profit +60.00");
  expect(page).toContain("-500.00 not in its total");
  expect(page.match(/not in its total/g)).toHaveLength(1);
});

test("the profit starts from 0, when the first round began", () => {
  const rounds = [1, 2].map((id) => round(id, "Yes", [bettor("ann", "Yes", 160)]));
  expect(wordsOf(siteOf(snapshot({ rounds })), "agents/ann.html")).toMatch(
    /Up to Profit 9 Oct 2026 \+?0\.00 10 Oct 2026 \+60\.00 10 Oct 2026 \+120\.00/,
  );
});

test("a shared link to an agent says what the benchmark is, and names the agent's card", () => {
  const page = siteOf(steadyRecord(2, { ann: 0.9 })).text("agents/ann.html");
  expect(page).toMatch(/name="description" content="[^"]*AI[^"]*market[^"]*ANN/);
  expect(page).toContain('property="og:image" content="https://bench.example/cards/agents-ann.png"');
});
