import type { AgentRunner } from "../../sandbox/agent-runner.js";
import type { Lifecycle } from "../base/lifecycle.js";
import type { Settings } from "../config/config.js";
import type { EngineContext } from "../store/commit.js";
import type { HomeReader } from "../store/home-reader.js";
import type { Venue } from "../venues/venue.js";
import type { Destinations } from "./outbox/destinations.js";

/** The configuration, with the venue, sandbox and destinations that were built from it. */
export interface Setup extends Pick<Settings, "config" | "file"> {
  venue: Venue;
  runner: AgentRunner;
  destinations: Destinations;
}

/** For work that also reaches outside the store: to the venue, the agents or the operator's commands. */
export interface ServiceContext extends EngineContext, HomeReader {
  /** A reload replaces its fields. Work that must not see a change takes the field that it needs at its start. */
  readonly setup: Readonly<Setup>;
  readonly lifecycle: Lifecycle;
  /** How often the venue is polled for markets and results. */
  readonly pollMs: number;
}

/** Polls fall on whole multiples of the period, so that a resumed rehearsal keeps its times. */
export function nextPollMs({ clock, pollMs }: Pick<ServiceContext, "clock" | "pollMs">): number {
  return (Math.floor(clock.nowMs() / pollMs) + 1) * pollMs;
}
