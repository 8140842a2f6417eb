import { setTimeout as sleep } from "node:timers/promises";
import type { Check } from "../../../contract/agent.js";
import type { DoctorCheck } from "../../../contract/doctor.js";
import { messageOf } from "../../../contract/failure.js";
import { minuteMs } from "../../../contract/units.js";
import { type Home, version } from "../basics.js";
import { serviceOf, showUnit } from "../process/service.js";
import { note } from "../process/stderr.js";
import { socketClient } from "../socket/client.js";
import { NoEngine } from "../socket/connection.js";

interface EngineView {
  checks: DoctorCheck[];
  /** Those of its last self-check, which has a turn of each vendor's CLI. */
  lastChecks: Check[];
}

/** A service is active before its engine answers, and that engine may first have a long store to migrate. */
const longestStartMs = 2 * minuteMs;
const retryMs = 500;

/** Waits for the engine of a service that has just been started, as it has in the manual's steps. */
export async function awaitStartingService(home: Home): Promise<void> {
  const endMs = performance.now() + longestStartMs;
  while ((await hasNoEngine(home)) && performance.now() < endMs) {
    const service = serviceOf(home);
    if (!service || !/^ActiveState=active$/m.test(showUnit(service, "ActiveState"))) return;
    await sleep(retryMs);
  }
}

function hasNoEngine(home: Home): Promise<boolean> {
  return socketClient(home.socketFile)
    .status()
    .then(
      () => false,
      (error: unknown) => error instanceof NoEngine,
    );
}

/** Null unless an engine of this version is running. */
export async function askEngine(home: Home): Promise<EngineView | null> {
  const engine = socketClient(home.socketFile);
  try {
    const status = await engine.status();
    if (status.engine !== "running" || status.version !== version) return null;
    return { checks: await engine.examine(), lastChecks: status.selfCheck?.checks ?? [] };
  } catch (error) {
    if (!(error instanceof NoEngine))
      note(`These are this login's findings, since the engine did not answer: ${messageOf(error)}`);
    else if (serviceOf(home))
      note("These are this login's findings. The service's may differ, so try again once it is running.");
    return null;
  }
}

/** Where the two differ, the engine's finding decides, since the engine plays. A turn or a diagnosis that only the login makes still counts. */
export function withEngineView(check: DoctorCheck, login: Check[], engine: EngineView | null): DoctorCheck {
  const named = <Found extends Check>(checks: Found[] = []): Found | undefined =>
    checks.find(({ name }) => name === check.name);
  const [here, there, last] = [named(login), named(engine?.checks), named(engine?.lastChecks)];
  if (!here || !there) return check;
  if (here.ok === there.ok && here.detail === there.detail) {
    if (!check.ok || !last || last.ok) return check;
    return { ...check, otherView: { ...last, detail: `At its last self-check: ${last.detail}`, of: "engine" } };
  }
  if (there.ok && check.detail !== here.detail) return { ...check, otherView: { ...there, of: "engine" } };
  return { ...check, ...there, otherView: { ...check, of: "login" } };
}
