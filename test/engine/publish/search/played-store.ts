import { onTestFinished } from "vitest";
import { type AgentEvent, unknownUsage } from "../../../../src/contract/agent.js";
import { unknownFacts } from "../../../../src/contract/run-facts.js";
import { type Home, homeAt } from "../../../../src/engine/base/home.js";
import { searchRecord } from "../../../../src/engine/publish/search/search.js";
import { sourcesReportOf } from "../../../../src/engine/publish/search/sources-report.js";
import { connectToWrite } from "../../../../src/engine/store/connect.js";
import { storeOn } from "../../../../src/engine/store/store.js";
import { marketOf } from "../../../support/markets.js";
import { scratchDir } from "../../../support/scratch.js";

const ending = {
  exit: "finished",
  failure: null,
  answer: "",
  exitCode: 0,
  usage: unknownUsage,
  ...unknownFacts,
} as const;
const fill = { limitMicros: 5e5, sharesMicros: 2e8, costMicros: 1e8, wallet: null, transactions: [], decidedMs: 1 };

type Output = Record<string, (string | AgentEvent)[]>;

export const tool = (text: string): AgentEvent => ({ kind: "tool", text });

/** A real store, in which rounds and sweeps are played by saying what each agent printed. */
export function playedStore(home: Home = homeAt(scratchDir()), cacheDir: string = home.cacheDir) {
  const store = storeOn(connectToWrite(home.storeFile, home.backupsDir));
  onTestFinished(() => store.close());
  const request = { cacheDir, buildMs: 60_000, limit: 100 };
  let markets = 0;

  function followed(question: string) {
    const market = marketOf(`m${++markets}`, { question });
    store.markets.follow(market.conditionId);
    return market;
  }

  function addRuns(play: { roundId: number } | { sweepDate: string }, output: Output, prompt: string) {
    for (const key of Object.keys(output)) {
      store.runs.add(play, { key, name: key, model: "m", reasoning: null, cli: "command" }, prompt);
    }
    const runIds = store.runs.idsIn(String(Object.values(play)[0])).sort((a, b) => a - b);
    for (const [place, lines] of Object.values(output).entries()) {
      for (const line of lines) {
        const event: AgentEvent = typeof line === "string" ? { kind: "text", text: line } : line;
        store.runs.appendOutput(runIds[place] ?? 0, [{ ...event, offsetMs: 0 }]);
      }
    }
    return runIds;
  }

  const endRun = (runId: number) => store.runs.end(runId, "done", ending);

  return {
    home,
    store,
    endRun,
    round: (date: string, output: Output, { question = "Who wins?", rationale = "", isRunning = false } = {}) =>
      store.transaction(() => {
        const startedAtMs = Date.parse(`${date}T12:00Z`) + markets;
        const terms = { kind: "regular", season: null, stakeMicros: 1e8, sweptBefore: false } as const;
        const roundId = store.rounds.add({ ...terms, market: followed(question), startedAtMs });
        const runIds = addRuns({ roundId }, output, question);
        const bet = { ...fill, outcome: "Yes", confidence: 0.6, rationale, quote: null, orders: "paper" } as const;
        if (rationale) store.orders.addFill(runIds[0] ?? 0, bet);
        if (isRunning) return;
        runIds.forEach(endRun);
        store.rounds.end(roundId, startedAtMs + 1000);
      }),
    sweep: (date: string, questions: string[], output: Output) =>
      store.transaction(() => {
        store.sweeps.add({ date, season: null, startedAtMs: Date.parse(`${date}T06:00Z`) }, questions.map(followed));
        addRuns({ sweepDate: date }, output, questions.join("\n")).forEach(endRun);
      }),
    search: (text: string, options = {}) => searchRecord(store, { ...request, text, ...options }),
    sources: (options = {}) => sourcesReportOf(store, { ...request, watched: [], ...options }),
  };
}
