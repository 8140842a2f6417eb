import { parseArgs } from "node:util";
import type { BenchRequest } from "../../contract/bench-protocol.js";

export const usage = `Inspect this round's market and place your one bet. Results are JSON.

  bench market                   the question, rules, outcomes, prices, stake and seconds_left
  bench book --outcome LABEL     the bids and asks for an outcome
  bench history --outcome LABEL  an outcome's prices over the last day
  bench bet --outcome LABEL --confidence 0..1 --rationale 'TEXT' [--max-price PRICE] [--quote 'TEXT']

A bet buys at once, up to a little above the best ask, or up to --max-price (between 0 and 1).
A partial fill is your bet. A refusal leaves your bet unused, so you may try again.
The confidence is your probability for the outcome. It does not change the order.
The quote is one short line for your public card, with no link or @mention.

Exit status: 0 done, 1 refused, 2 bad usage.
`;

const flagsByCommand = new Map([
  ["market", []],
  ["book", ["outcome"]],
  ["history", ["outcome"]],
  ["bet", ["outcome", "confidence", "rationale", "max-price", "quote"]],
]);

type Flags = Map<string, string>;

/** Turns `bench`'s arguments into a request, and throws on bad usage. */
export function requestOf([cmd, ...args]: string[]): BenchRequest | "help" {
  if (cmd === undefined) throw new Error("a command is needed");
  if (["--help", "-h", "help"].includes(cmd)) return "help";
  const known = flagsByCommand.get(cmd);
  if (!known) throw new Error(`there is no command "${cmd}"`);
  const flags = args.length === 0 ? new Map() : flagsOf(args, known);
  if (flags === "help") return "help";
  if (cmd === "book" || cmd === "history") return { cmd, outcome: flags.get("outcome") };
  return cmd === "bet" ? betOf(flags) : { cmd: "market" };
}

/** Parses flags loosely, since strict parsing refuses a value that starts with a dash, such as the label "-3.5". */
function flagsOf(args: string[], known: string[]): Flags | "help" {
  const options = Object.fromEntries(known.map((name) => [name, { type: "string" as const }]));
  const flags: Flags = new Map();
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") throw new Error(`"${token.value}" belongs to no flag; put text in single quotes`);
    if (token.kind !== "option") continue;
    if (token.name === "help" || token.name === "h") return "help";
    if (!known.includes(token.name)) throw new Error(`this command has no flag ${token.rawName}`);
    if (token.value === undefined || known.some((name) => token.value === `--${name}`)) {
      throw new Error(`${token.rawName} needs a value`);
    }
    flags.set(token.name, token.value);
  }
  return flags;
}

function betOf(flags: Flags): BenchRequest {
  const outcome = required(flags, "outcome");
  const confidence = numberOf(required(flags, "confidence"));
  const rationale = required(flags, "rationale");
  if (!(confidence >= 0 && confidence <= 1)) throw new Error("--confidence is a number from 0 to 1");
  const maxPrice = flags.has("max-price") ? numberOf(required(flags, "max-price")) : undefined;
  if (maxPrice !== undefined && !(maxPrice > 0 && maxPrice < 1)) {
    throw new Error("--max-price is a number above 0 and below 1");
  }
  return { cmd: "bet", outcome, confidence, rationale, max_price: maxPrice, quote: flags.get("quote") };
}

function required(flags: Flags, name: string): string {
  const value = flags.get(name);
  if (value === undefined) throw new Error(`a bet needs --${name}`);
  return value;
}

/** Parses a number. `Number` alone would read a blank as 0. */
function numberOf(text: string): number {
  return text.trim() === "" ? Number.NaN : Number(text);
}
