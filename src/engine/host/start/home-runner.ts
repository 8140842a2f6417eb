import { isIP } from "node:net";
import { hostOf } from "../../../contract/endpoint.js";
import type { AgentRunner, RunnerOptions, Shell } from "../../../sandbox/agent-runner.js";
import { openRunner } from "../../../sandbox/open-runner.js";
import type { Home } from "../../base/home.js";
import { packagePath } from "../../base/installation.js";
import type { Config, Settings } from "../../config/config.js";

type RunnerMode = Pick<RunnerOptions, "programsDir" | "pacedBaselines" | "unconfinedBaselines" | "shell">;

/** The agent runner for the settings. Its sandboxes hide the homes, the replay file and the site's folder. */
export function runnerFor({ config, env, secretNames }: Settings, homes: Home[], runnerMode: RunnerMode): AgentRunner {
  // A home's files are also listed one by one, so that each stays hidden even if a contestant mounts it directly.
  const hiddenPaths = homes.flatMap(({ programsDir, ...own }) => [...Object.values(own), `${own.storeFile}-wal`]);
  if (config.venue.kind === "replay") hiddenPaths.push(config.venue.file);
  if (config.publish.dir) hiddenPaths.push(config.publish.dir);
  return openRunner({
    contestants: config.contestants,
    env,
    secretNames,
    hiddenPaths: [...new Set(hiddenPaths)],
    ...config.sandbox,
    hiddenHost: hiddenHostOf(config),
    ...runnerMode,
  });
}

function hiddenHostOf({ publish }: Config): string | null {
  if (publish.site === null) return null;
  const host = hostOf(new URL(publish.site));
  return isIP(host) || host === "localhost" ? null : host;
}

/** The runner for a command that works without an engine. */
export function standaloneRunner(settings: Settings, home: Home, shell: Shell | null = null): AgentRunner {
  return runnerFor(settings, [home], {
    programsDir: packagePath("dist"),
    pacedBaselines: false,
    unconfinedBaselines: false,
    shell,
  });
}
