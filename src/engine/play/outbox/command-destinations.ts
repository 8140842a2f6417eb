import { secondMs } from "../../../contract/units.js";
import type { Settings } from "../../config/config.js";
import type { Destinations } from "./destinations.js";
import { runCommand } from "./run-command.js";

const alertTimeoutMs = 60 * secondMs;

/** The operator's own `[publish]` and `[alerts]` commands. */
export function commandDestinations(
  { config, env, secretNames }: Settings,
  homeDir: string,
  exportSite: (dir: string) => Promise<unknown>,
): Omit<Destinations, "authorities"> {
  const { dir, command, timeoutSeconds } = config.publish;
  const { command: alertCommand, heartbeat } = config.alerts;
  const inHome = { cwd: homeDir, env, secretNames, timeoutMs: alertTimeoutMs };
  return {
    publish: dir
      ? async (signal) => {
          await exportSite(dir);
          if (command)
            await runCommand(command, { ...inHome, cwd: dir, input: "", timeoutMs: timeoutSeconds * secondMs, signal });
        }
      : null,
    alert:
      alertCommand &&
      ((alert, signal) => runCommand(alertCommand, { ...inHome, input: `${JSON.stringify(alert)}\n`, signal })),
    heartbeat: heartbeat && ((signal) => runCommand(heartbeat, { ...inHome, input: "", signal })),
  };
}
