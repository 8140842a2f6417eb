import { resolve } from "node:path";
import type { Home } from "../../engine/host/basics.js";
import { note } from "../../engine/host/process/stderr.js";
import type { RehearsalOptions } from "../../engine/host/start/engine.js";
import { isForRealVenue } from "../../engine/host/start/is-for-real-venue.js";
import { withTemporaryHome } from "../../engine/host/start/temporary-home.js";
import type { Context } from "../context.js";
import { hasTerminal } from "../output.js";

interface RehearseOptions {
  markets?: string;
  days?: number;
  seed?: number;
  headless?: boolean;
  spendQuota?: boolean;
}

export async function rehearse(context: Context, options: RehearseOptions): Promise<void> {
  const { home: configHome, homeGiven } = context;
  const watched = !options.headless && !context.json && hasTerminal();
  const rehearsal: RehearsalOptions = {
    configHome,
    marketsFile: options.markets ? resolve(options.markets) : null,
    seed: options.seed ?? null,
    days: options.days ?? null,
    spendQuota: options.spendQuota ?? false,
    watched,
  };
  const temporary = !homeGiven || (await isForRealVenue(context));
  if (homeGiven && temporary) {
    note(
      `${configHome.dir} is set up for a real venue, so it lends only its contestants and rules, and the results are not kept. To keep them, use a home whose [venue] has kind = "replay".`,
    );
  }

  const playIn = async (home: Home): Promise<void> => {
    if (watched) await (await import("../rehearsal/watched.js")).watchRehearsal({ home, rehearsal, temporary });
    else await (await import("../rehearsal/headless.js")).playHeadless({ ...context, home }, rehearsal);
  };
  await (temporary ? withTemporaryHome(playIn) : playIn(configHome));
}

/** What plain `pitboss` does before there is a configuration. */
export async function rehearseForNewcomer(context: Context): Promise<void> {
  note(`There is no ${context.home.configFile} yet, so this is a rehearsal in a temporary home.`);
  await rehearse({ ...context, homeGiven: false }, {});
  note("To run the real benchmark, start with `pitboss init`.");
}
