import type { Home } from "../src/engine/base/home.js";
import type { Engine } from "../src/engine/host/start/engine.js";
import { openEngine } from "../src/engine/host/start/open-engine.js";
import { silentLog } from "../test/support/silent-log.js";

export function openQuietEngine(home: Home): Promise<Engine> {
  return openEngine({
    home,
    env: process.env,
    log: silentLog,
    rehearsal: null,
    place: { runsIn: "command", service: null },
  });
}
