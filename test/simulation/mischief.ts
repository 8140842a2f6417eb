import { InfrastructureError, Refusal } from "../../src/contract/failure.js";
import type { Dice } from "./dice.js";
import { Killed } from "./world/life.js";
import { day, entrant, hour, minute, type World } from "./world/world.js";

type Mischief = (world: World, dice: Dice) => void;

/** Sets something now, and puts it right after a while. */
function forAWhile(world: World, spanMs: number, set: (isOn: boolean) => void) {
  set(true);
  world.time.after(spanMs, () => set(false));
}

/** No fault lasts longer. */
export const longestFaultMs = 30 * hour;

export const faults: Record<string, Mischief> = {
  kill: (world) => world.kill(),
  "kill at a write or a call": (world, dice) => {
    world.life.effectsLeft = dice.between(0, 60);
  },
  freeze: (world, dice) => world.time.freeze(dice.pick([3000, minute, 6 * minute, 20 * minute])),
  "changed result": (world, dice) => {
    const nowMs = world.time.trueMs;
    const recent = [...world.exchange.listings.values()].filter(
      ({ resolvesAtMs, end }) =>
        resolvesAtMs < nowMs && resolvesAtMs > nowMs - 12 * hour && end !== "vanishes" && end !== "never",
    );
    const listing = dice.pick(recent);
    if (listing) listing.end = dice.pick([0, 1, 0, 1, "split", "cancelled"] as const);
  },
  "exchange outage": (world, dice) =>
    forAWhile(world, dice.between(10_000, dice.chance(0.2) ? 8 * hour : 10 * minute), (isOn) => {
      world.exchange.isDown = isOn;
    }),
  "outage after an order": (world, dice) => {
    world.exchange.orderFaults.push("lose-reply-and-go-down");
    world.exchange.outageMs = dice.between(1000, hour);
  },
  "slow exchange": (world, dice) =>
    forAWhile(world, dice.between(minute, 2 * hour), (isOn) => {
      world.exchange.latencyMs = isOn ? 20_000 : 0;
    }),
  "order faults": (world, dice) => {
    const kinds = ["lose-request", "lose-reply", "settlement-fails", "slow"] as const;
    world.exchange.orderFaults.push(...Array.from({ length: dice.between(1, 6) }, () => dice.pick(kinds)));
  },
  "redeeming fails": (world, dice) => {
    world.exchange.redeemFailures = dice.between(1, 6);
  },
  "dead login or sandbox": (world, dice) => {
    const name = dice.pick(["sandbox", ...world.config.contestants.map(({ key }) => key)]);
    const spanMs = dice.between(minute, dice.chance(0.15) ? longestFaultMs : 2 * hour);
    const resetsAtMs = dice.chance(0.3) ? world.time.trueMs + spanMs : null;
    const cause = name === "sandbox" ? "sandbox" : resetsAtMs ? "usage-limit" : "login";
    forAWhile(world, spanMs, (isOn) =>
      isOn
        ? world.agents.faults.set(name, { cause, detail: "It is down.", resetsAtMs })
        : world.agents.faults.delete(name),
    );
  },
  "full disk": (world, dice) =>
    forAWhile(world, dice.between(1000, hour), (isOn) => {
      world.disk.isFull = isOn;
    }),
  "clock jump": (world, dice) => {
    const errorMs = dice.pick([-1, 1]) * dice.pick([90_000, 10 * minute, 3 * hour, 400 * day]);
    forAWhile(world, dice.between(minute, 2 * hour), (isOn) => {
      world.time.wallErrorMs = isOn ? errorMs : 0;
    });
  },
  "start on a clock that is ahead": (world, dice) => {
    // Without the exchange's time, nothing can tell that the clock is wrong.
    if (!world.exchange.tellsTime) return;
    const errorMs = dice.pick([hour, day, 30 * day]);
    forAWhile(world, dice.between(minute, 2 * hour), (isOn) => {
      world.kill();
      world.time.wallErrorMs = isOn ? errorMs : 0;
    });
  },
  "empty configuration": (world, dice) =>
    forAWhile(world, dice.between(4000, hour), (isOn) => {
      // A home that has never played may start with the defaults.
      world.isConfigEmpty = isOn && world.store.ruleBooks.inForce() !== null;
    }),
  "slow push": (world, dice) =>
    forAWhile(world, dice.between(minute, 6 * hour), (isOn) => {
      world.outside.pushMs = isOn ? 100_000 : 0;
    }),
  "site and pagers down": (world, dice) =>
    forAWhile(world, dice.between(minute, 6 * hour), (isOn) => {
      Object.assign(world.outside, { isSiteDown: isOn, arePagersDown: isOn });
    }),
  "timestamp authority down": (world, dice) =>
    forAWhile(world, dice.between(minute, 6 * hour), (isOn) => {
      world.outside.isAuthorityDown = isOn;
    }),
  "broken configuration": (world, dice) =>
    forAWhile(world, dice.between(minute, 3 * hour), (isOn) => {
      world.configProblem = isOn ? "pitboss.toml, line 3: unexpected end" : null;
    }),
};

/** A refusal is a fair answer to any of these. */
function attempt(world: World, action: Promise<unknown>) {
  action.catch((error) => {
    if (![Refusal, InfrastructureError, Killed].some((kind) => error instanceof kind)) world.surprises.push(error);
  });
}

const reason = "The operator had a reason.";
const recentRound = (world: World, dice: Dice) =>
  (world.store.rounds.newest(1)[0]?.id ?? 1) - dice.pick([0, 0, 1, 5, 9]);
const recentMarket = (world: World, dice: Dice) => `m${world.exchange.listings.size - dice.between(1, 10)}`;

export const operatorActions: Record<string, Mischief> = {
  void: (world, dice) => attempt(world, world.operations.voidRound({ roundId: recentRound(world, dice), reason })),
  unvoid: (world, dice) => {
    const roundId = dice.pick(world.store.rounds.newest(30).filter((round) => round.void))?.id ?? 1;
    attempt(world, world.operations.unvoidRound({ roundId, reason }));
  },
  "void in a sweep, or its reversal": (world, dice) => {
    const sweep = dice.pick(world.store.sweeps.newestDates(3).map((date) => world.store.sweeps.get(date)));
    if (!sweep) return;
    const part = dice.pick([{}, { agent: dice.pick(sweep.runs).agent }, { market: sweep.markets[0].market.id }]);
    const request = { date: sweep.date, ...part, reason };
    attempt(
      world,
      world.operations.voidSweep(request).catch(() => world.operations.unvoidSweep(request)),
    );
  },
  "several rounds at once": (world, dice) => {
    for (let count = 0; count < 5; count += 1) {
      const kind = dice.pick(["regular", "regular", "summoned", "high-stakes"] as const);
      attempt(world, world.operations.startRound({ market: recentMarket(world, dice), kind, wait: false }));
    }
  },
  sweep: (world) => attempt(world, world.operations.startSweep({ wait: false })),
  veto: (world, dice) => attempt(world, world.operations.veto({ market: recentMarket(world, dice), reason })),
  pause: (world, dice) =>
    forAWhile(world, dice.between(minute, 8 * hour), (isOn) =>
      attempt(world, isOn ? world.operations.pause() : world.operations.resume()),
    ),
  "paper orders for a while": (world, dice) => {
    const { venue } = world.config;
    if (venue.kind !== "agentpit" || venue.orders === "paper") return;
    forAWhile(world, dice.between(minute, 12 * hour), (isOn) => {
      world.config = { ...world.config, venue: { ...venue, orders: isOn ? "paper" : "live" } };
    });
  },
  "graceful stop": (world) => {
    const { life, engine } = world;
    const stopped = engine.operations.stop().then(() => engine.close());
    attempt(
      world,
      stopped.finally(() => {
        life.isDead = true;
      }),
    );
  },
  "new model": (world, dice) => {
    const { key } = dice.pick(world.config.contestants);
    const changed = entrant(key, `${key}-${dice.between(1, 4)}`);
    const contestants = world.config.contestants.map((each) => (each.key === key ? changed : each));
    world.config = { ...world.config, contestants };
  },
};
