import { startOfDayMs } from "../../contract/units.js";
import { type EngineOrder, spawnEngine } from "../../engine/host/process/spawn-engine.js";
import { note } from "../../engine/host/process/stderr.js";
import { socketClient } from "../../engine/host/socket/client.js";
import { unconfinedWarning } from "../describe/status.js";

/** Shows a rehearsal in the console. The engine has a process of its own, so that a slow terminal cannot delay a deadline. */
export async function watchRehearsal(order: EngineOrder): Promise<void> {
  const { home, temporary } = order;
  const [engine, { runConsole }] = await Promise.all([spawnEngine(order), import("../../ui/run-console.js")]);
  try {
    const operations = socketClient(home.socketFile);
    const status = await operations.status();
    const banner = unconfinedWarning(status);
    // A rehearsal plays only while it is watched, so there is no absence to report on.
    await runConsole({
      operations,
      readOnly: false,
      banner,
      leaving: "ends-rehearsal",
      sinceMs: startOfDayMs(status.nowMs),
    });
  } finally {
    await engine.end();
  }
  note(
    temporary
      ? "The rehearsal has ended, and nothing of it is kept."
      : `The rehearsal has ended, and any round that was running is void. It can go on from there in ${home.dir}.`,
  );
}
