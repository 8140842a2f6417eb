import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

export interface PlantedFault {
  name: string;
  file: string;
  from: string;
  to: string;
  /** The invariant that must notice. */
  caughtBy: RegExp;
}

/** Mistakes that are put into the engine on purpose, to show that the simulation would find them. */
export const plantedFaults: PlantedFault[] = [
  {
    name: "a lost reply is taken for a failed order",
    file: "play/round/orders.ts",
    from: "recoverLostReply(context, trading, intent.order, error)",
    to: '({ state: "failed", reason: "", retry: true })',
    caughtBy: /doubled|lost/,
  },
  {
    name: "orders in doubt are never looked up",
    file: "play/round/orders.ts",
    from: "if (!trading) return;",
    to: "return;",
    caughtBy: /stayed in doubt/,
  },
  {
    name: "a vendor's failure is the agent's forfeit",
    file: "../record/rules/blame.ts",
    from: "ending.failure ?? venueFailure",
    to: "venueFailure",
    caughtBy: /blames/,
  },
  {
    name: "a restart does not void the round that it interrupted",
    file: "play/round/voids.ts",
    from: "voidRound(context, round.id, grounds);",
    to: "",
    caughtBy: /blames/,
  },
  {
    name: "an interrupted sweep always starts afresh",
    file: "play/sweep/interrupted-sweep.ts",
    from: "if (mayStartAfresh(context, sweep))",
    to: "if (sweep.date === dateOf(clock.nowMs()))",
    caughtBy: /starts afresh twice/,
  },
  {
    name: "the operator's rounds are not held to the daily cap",
    file: "play/schedule/holds.ts",
    from: "isTooEarly ? highStakesRefusal : capRefusal",
    to: "undefined",
    caughtBy: /daily cap/,
  },
  {
    name: "the category cap leaves out the new round",
    file: "../record/rules/caps.ts",
    from: "(own + 1) / (counted.length + 1)",
    to: "own / (counted.length + 1)",
    caughtBy: /category cap/,
  },
  {
    name: "a result is dated before the seal that it followed",
    file: "play/markets/settlement.ts",
    from: "resolution.resolvedAtMs ?? undatedMs()",
    to: "(resolution.resolvedAtMs ?? undatedMs()) - dayMs",
    caughtBy: /sealed forecast that is not scored/,
  },
  {
    name: "a void is left out of the ledger's audit log",
    file: "play/round/voids.ts",
    from: "auditActions.void,",
    to: '"note",',
    caughtBy: /has no entry in the audit log/,
  },
  {
    name: "a self-check that has failed never recovers",
    file: "play/health/self-check.ts",
    from: "else if (check.ok) closeIncident(context, checkSubject(check.name));",
    to: "else if (check.ok) return;",
    caughtBy: /stayed open|the self-check runs in a loop/,
  },
  {
    name: "a frozen machine is the agents' loss",
    file: "play/contest.ts",
    from: "this.#stallWatch?.stalls() ?? []",
    to: "[]",
    caughtBy: /blames|late answer/,
  },
  {
    name: "a result is not checked again in its first days",
    file: "play/markets/settlement.ts",
    from: "hourlyRechecksForMs = 3 * dayMs",
    to: "hourlyRechecksForMs = 0",
    caughtBy: /has not its result/,
  },
  {
    name: "a result is checked for only three days",
    file: "play/markets/settlement.ts",
    from: "[7, 14, 21, 28, 30]",
    to: "[]",
    caughtBy: /has not its late correction/,
  },
  {
    name: "a price of any age is taken for the closing one",
    file: "../record/rules/closing-price.ts",
    from: "closingWindowMs = hourMs",
    to: "closingWindowMs = 24 * hourMs",
    caughtBy: /over an hour old/,
  },
  {
    name: "a void sweep is still scored",
    file: "store/sweeps.ts",
    from: "void: voidOf(null, null)",
    to: "void: null",
    caughtBy: /is void or/,
  },
  {
    name: "the exchange's time is ignored",
    file: "play/health/clock-watch.ts",
    from: "this.#skewDoubt() ?? this.#leapDoubt()",
    to: "this.#leapDoubt()",
    caughtBy: /the exchange contradicts/,
  },
  {
    name: "an empty configuration replaces the roster",
    file: "config/load-settings.ts",
    from: "if (fault)",
    to: "if (false)",
    caughtBy: /roster was emptied/,
  },
  {
    name: "claims are dropped while orders are on paper",
    file: "play/outbox/outbox-worker.ts",
    from: "if (!trading) return;",
    to: 'if (!trading) return this.#eachDue("redeem", async () => () => {});',
    caughtBy: /was not redeemed/,
  },
];

/** The simulation, bundled around an engine that has the fault. */
export async function simulationWith(fault: PlantedFault): Promise<typeof import("./season.js")> {
  const root = join(import.meta.dirname, "../..");
  const path = join(root, "src/engine", fault.file);
  const source = readFileSync(path, "utf8");
  if (!source.includes(fault.from)) throw new Error(`${fault.file} no longer has: ${fault.from}`);
  // Inside the package, so that its imports resolve.
  const outfile = join(root, ".cache/planted", `${plantedFaults.indexOf(fault)}.mjs`);
  mkdirSync(join(outfile, ".."), { recursive: true });
  const contents = source.replace(fault.from, fault.to);
  await build({
    entryPoints: [join(import.meta.dirname, "season.ts")],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    packages: "external",
    logLevel: "error",
    plugins: [
      {
        name: "plant",
        setup: (bundler) =>
          bundler.onLoad({ filter: /\.ts$/ }, (file) => (file.path === path ? { contents, loader: "ts" } : null)),
      },
    ],
  });
  return import(/* @vite-ignore */ outfile);
}
