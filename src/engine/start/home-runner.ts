import type { AgentRunner, RunnerOptions } from "../../sandbox/agent-runner.js";
import { openRunner } from "../../sandbox/open-runner.js";
import type { Settings } from "../config/config.js";
import type { Home } from "../core/home.js";

type RunnerMode = Pick<RunnerOptions, "programsDir" | "pacedBaselines" | "unconfinedBaselines">;

/** The sandbox for those settings, with the homes, the replay file and the site kept from every agent. */
export function runnerFor({ config, env }: Settings, homes: Home[], runnerMode: RunnerMode): AgentRunner {
  // Each part of a home is named too, so that not even a mount of that one thing shows it.
  const hiddenPaths = homes.flatMap(({ programsDir, ...own }) => [...Object.values(own), `${own.storeFile}-wal`]);
  if (config.venue.kind === "replay") hiddenPaths.push(config.venue.file);
  if (config.publish.dir) hiddenPaths.push(config.publish.dir);
  return openRunner({ contestants: config.contestants, env, hiddenPaths: [...new Set(hiddenPaths)], ...runnerMode });
}
