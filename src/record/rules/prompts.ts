import type { Task } from "../../contract/agent.js";
import type { Market } from "../../contract/market.js";
import type { Round } from "../../contract/records.js";
import type { RuleBook } from "../../contract/rules.js";
import { fromMicros, isoOf, roundTo } from "../../contract/units.js";
import { cutText, oneLine } from "../../text/trim.js";

const countWords = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const memoryQuestionChars = 90;

export function roundPrompt(
  { rules, prompts }: RuleBook,
  round: Pick<Round, "kind" | "market" | "stakeMicros">,
  contestants: number,
  memory: string,
): string {
  const { market } = round;
  return fillTemplate(prompts.round, {
    rivals: rivalsOf(contestants),
    time: timeOf(rules.bet_seconds),
    stake: String(fromMicros(round.stakeMicros)),
    high_stakes: round.kind === "high-stakes" ? ` ${prompts.highStakes}` : "",
    quote_chars: String(rules.quote_max_chars),
    question: oneLine(market.question),
    outcomes: market.outcomes.map(oneLine).join(" / "),
    prices: pricesOf(market),
    end_date: isoOf(market.closesAtMs),
    memory: `\n${memory}`,
  });
}

export function sweepPrompt({ rules, prompts }: RuleBook, markets: Market[], contestants: number): string {
  const lines = markets.map((market) =>
    [oneLine(market.id), oneLine(market.question), pricesOf(market), isoOf(market.closesAtMs)].join(" | "),
  );
  return fillTemplate(prompts.sweep, {
    rivals: rivalsOf(contestants),
    time: timeOf(rules.sweep_seconds),
    count: String(markets.length),
    markets: lines.join("\n"),
  });
}

/** The markets as a prompt gives them, so that reading this gains an agent nothing. */
export function taskOf(kind: Task["kind"], seconds: number, markets: Market[]): Task {
  const listed = markets.map(({ id, question, outcomes, prices, closesAtMs }) => ({
    id: oneLine(id),
    question: oneLine(question),
    outcomes: outcomes.map(oneLine),
    prices: prices.map((price) => roundTo(price, 3)),
    closes: isoOf(closesAtMs),
  }));
  return { kind, seconds, markets: listed };
}

/** An agent's own results in the given rounds, which are resolved and newest first. */
export function memoryOf(agent: string, rounds: Round[]): string {
  const results = rounds.flatMap((round) => {
    const entry = round.entries.find((candidate) => candidate.agent === agent);
    return entry?.score ? [{ round, bet: entry.bet, ...entry.score }] : [];
  });
  if (results.length === 0) return "You have no results yet: this is your first counted round.";

  const count = (won: boolean | null): number => results.filter((result) => result.won === won).length;
  const pushes = count(null) > 0 ? `, ${count(null)} pushed` : "";
  const netMicros = results.reduce((sum, result) => sum + result.profitMicros, 0);
  const summary = `Your last ${plural(results.length, "round")}: ${count(true)}-${count(false)}${pushes}, net ${signed(netMicros)} tokens.`;
  const lines = results.map(({ round, bet, won, profitMicros }) =>
    [
      cutText(oneLine(round.market.question), memoryQuestionChars),
      oneLine(bet?.outcome ?? "no bet"),
      oneLine(round.status.result?.winner ?? "50/50"),
      won === null ? "push" : won ? "won" : "lost",
      signed(profitMicros),
    ].join(" | "),
  );
  return [summary, "Newest first (question | your pick | winner | result | profit):", ...lines].join("\n");
}

/** One pass, so that braces in a market's text are never expanded. */
function fillTemplate(template: string, values: Record<string, string>): string {
  return template.replace(/\{([a-z_]+)\}/g, (placeholder, name: string) => values[name] ?? placeholder);
}

function pricesOf({ outcomes, prices }: Market): string {
  return outcomes.map((outcome, index) => `${oneLine(outcome)} ${prices[index]?.toFixed(3)}`).join(", ");
}

function rivalsOf(contestants: number): string {
  const rivals = contestants - 1;
  return `${countWords[rivals] ?? rivals} other AI agent${rivals === 1 ? "" : "s"}`;
}

function timeOf(seconds: number): string {
  return seconds % 60 === 0 ? plural(seconds / 60, "minute") : plural(seconds, "second");
}

function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function signed(micros: number): string {
  const tokens = roundTo(fromMicros(micros), 1);
  return `${tokens < 0 ? "" : "+"}${tokens.toFixed(1)}`;
}
