import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../../contract/failure.js";
import { minuteMs } from "../../../contract/units.js";
import { sleep } from "../../base/clock.js";
import { openIncident } from "../../store/report-incidents.js";
import type { MarketFeed } from "../markets/market-feed.js";
import type { ServiceContext, Setup } from "../service-context.js";
import { adoptConfig, refuseAnotherVenue } from "./adopt-config.js";

/** How long a file must stay unchanged before it is trusted to be whole. */
const steadyAfterMs = minuteMs;

/** Reads the configuration again while the engine runs. The last good one stays in force until another is. */
export class SetupReloader {
  /** A file that may be half written, and when it was first read. */
  #waiting: { content: unknown; sinceMonotonicMs: number } | null = null;

  constructor(
    private readonly context: ServiceContext,
    private readonly feed: MarketFeed,
  ) {}

  /** Returns why the file is not in force, or null if it is. A wrong file is also an incident. */
  reload(): string | null {
    const { context } = this;
    let setup: Setup;
    try {
      setup = context.readSetup();
      refuseAnotherVenue(context.store, setup.config);
    } catch (error) {
      this.#waiting = null;
      openIncident(context, "configuration", {
        code: "configuration_unusable",
        params: {},
        evidence: messageOf(error),
      });
      return messageOf(error);
    }
    const loss = lossBetween(context.setup, setup);
    if (loss && !this.#isSteady(setup, loss)) return waitingNotice(loss);

    this.#waiting = null;
    const hasChanged = !isDeepStrictEqual(setup.config, context.setup.config);
    Object.assign(context.setup, setup);
    if (hasChanged) {
      this.feed.forget();
      context.lifecycle.wake();
    }
    adoptConfig(context);
    return null;
  }

  #isSteady({ config, file }: Setup, loss: string): boolean {
    const { clock, log, lifecycle, faults } = this.context;
    const content = { config, file };
    if (this.#waiting && isDeepStrictEqual(this.#waiting.content, content)) {
      return clock.monotonicMs() - this.#waiting.sinceMonotonicMs >= steadyAfterMs;
    }
    this.#waiting = { content, sinceMonotonicMs: clock.monotonicMs() };
    log.info({}, waitingNotice(loss));
    // A timer may fire a little early by the monotonic clock.
    sleep(clock, steadyAfterMs + 10, lifecycle.stopping)
      .then(() => lifecycle.stopping.aborted || this.reload())
      .catch((error: unknown) => faults.note(error));
    return false;
  }
}

/** Describes a change that could also come from a truncated file, or returns null. */
function lossBetween(before: Setup, after: Setup): string | null {
  const kept = new Set(after.config.contestants.map(({ key }) => key));
  const removed = before.config.contestants.filter(({ key }) => !kept.has(key));
  if (removed.length > 0) return `removes ${removed.map(({ key }) => key).join(", ")}`;
  const isCutShort = before.file.text.length > after.file.text.length && before.file.text.startsWith(after.file.text);
  return isCutShort && !isDeepStrictEqual(before.config, after.config) ? "has lost its last lines" : null;
}

function waitingNotice(loss: string): string {
  return `pitboss.toml ${loss}, so it takes effect once it has been unchanged for a minute.`;
}
