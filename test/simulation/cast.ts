import type { Dice } from "./dice.js";
import { bet, forecastAll, type Script, type Turn } from "./world/agents.js";
import type { Time } from "./world/time.js";
import { day, hour, minute, type World } from "./world/world.js";

const categories = ["sports", "sports", "sports", "crypto", "politics", "weather", "culture"];
const rareEnds = ["split", "cancelled", "never", "vanishes"] as const;

/** Lists a market that opens now. Some fail a rule, resolve early, or end oddly. */
export function listMarket(world: World, dice: Dice) {
  const nowMs = world.time.trueMs;
  const closesAtMs = nowMs + dice.between(20 * minute, dice.chance(0.05) ? 9 * day : 30 * hour);
  const yes = dice.between(10, 91) / 100;
  const market = {
    category: dice.pick(categories),
    event: `event${Math.floor(nowMs / day)}-${dice.between(0, 12)}`,
    prices: [yes, Number((1 - yes).toFixed(2))],
    volume24h: dice.between(0, 1000),
    closesAtMs,
  };
  world.list(`m${world.exchange.listings.size}`, market, {
    resolvesAtMs: dice.chance(0.1) ? dice.between(nowMs, closesAtMs) : closesAtMs + dice.between(0, 4 * hour),
    end: dice.chance(0.04) ? dice.pick(rareEnds) : Number(!dice.chance(yes)),
    hollow: dice.chance(0.05),
    undated: dice.chance(0.2),
    // A price that differs from one poll to the next shows when it was seen.
    priceAt: (trueMs) => Number((yes + 0.03 * Math.sin((trueMs - nowMs) / hour)).toFixed(4)),
  });
}

/** What the agents know of their own runs, which the engine's record is checked against. */
export interface Conduct {
  /** `key/market` or `key/sweep` with the first market's id: the runs that failed by the agent's own doing. */
  ownFailures: Set<string>;
  /** The sweep runs, named in the same way and then by model, as a duel has two, that gave their answer after their time was up. */
  lateAnswers: Set<string>;
  /** While false, no run meets a fault of its vendor. */
  vendorsAreFlaky: boolean;
}

function playOf(turn: Turn) {
  const market = turn.isSweep ? /^(\w+) \| /m.exec(turn.prompt) : /^Market: Will (\w+)/m.exec(turn.prompt);
  return `${turn.key}/${turn.isSweep ? "sweep " : ""}${market?.[1]}`;
}

/** Mostly diligent, sometimes late, greedy, lazy or let down by its vendor. */
export function moodyAgent(dice: Dice, conduct: Conduct, time: Time): Script {
  return async (turn) => {
    const blame = () => conduct.ownFailures.add(playOf(turn));
    const mood = dice.roll();
    const startMs = time.trueMs;
    conduct.lateAnswers.delete(`${playOf(turn)} ${turn.model}`);
    turn.say("Thinking about my quota.");
    if (mood < 0.03) {
      blame();
      await turn.sleep(mood < 0.015 ? 1000 : hour);
      return { exit: "crashed", answer: "Bet placed!" };
    }
    await turn.sleep(mood < 0.08 && !turn.isSweep ? 299_999 : dice.between(1000, 200_000));
    if (conduct.vendorsAreFlaky && dice.chance(0.01)) {
      const cause = dice.pick(["usage-limit", "login", "vendor-outage"] as const);
      return { exit: "crashed", failure: { cause, detail: "The vendor said no.", resetsAtMs: null } };
    }
    if (turn.isSweep) {
      if (time.trueMs - startMs >= 15 * minute) conduct.lateAnswers.add(`${playOf(turn)} ${turn.model}`);
      const ending = forecastAll(turn, dice.between(1, 100) / 100);
      turn.say(ending.answer);
      return ending;
    }

    const outcomes = mood > 0.9 ? ["Yes", "No"] : [dice.pick(["Yes", "No"])];
    await Promise.all(outcomes.map((outcome) => bet(turn, outcome)));
    if (mood > 0.8) await turn.sleep(hour);
  };
}
