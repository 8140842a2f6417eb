// Which service of systemd runs a home. The home records it, and systemd says whether that still holds.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import type { Service, Status } from "../../../contract/status.js";
import { secondMs } from "../../../contract/units.js";
import { readOrEmpty } from "../../../sandbox/read-or-empty.js";
import { parseJson } from "../../../text/json.js";
import type { Environment } from "../../base/environment.js";
import type { Home } from "../../base/home.js";
import { realPathOf } from "../../base/paths.js";

const shipped: Service = { unit: "pitboss.service", isUserUnit: false };
const unitName = /^\w[\w:.@\\-]*\.service$/;

/** The service that this process is, or null. */
export function ownService(home: Home, env: Environment): Service | null {
  const around = serviceIn(readOrEmpty("/proc/self/cgroup"));
  // Terminals and CI jobs inherit systemd's variables too, but this one then names another process.
  if (env.SYSTEMD_EXEC_PID === String(process.pid)) return around ?? shipped;
  // The home's service may start the engine from a script.
  return around && around.unit === serviceOf(home)?.unit ? around : null;
}

/** The innermost service in the text of /proc/self/cgroup. */
export function serviceIn(memberships: string): Service | null {
  const path = /^(?:0:|\d+:name=systemd):(.*)/m.exec(memberships)?.[1] ?? "";
  const unit = path.split("/").findLast((name) => unitName.test(name));
  return unit ? { unit, isUserUnit: /\/user@\d+\.service\//.test(path) } : null;
}

/** The record has the home's path, so that it does not bind a copy or a restored backup elsewhere. */
export function recordService(home: Home, service: Service): void {
  try {
    writeFileSync(home.serviceFile, `${JSON.stringify({ ...service, homeDir: realPathOf(home.dir) })}\n`);
  } catch {
    // The engine's start explains a home that is missing, full or another user's.
  }
}

/** The service that runs this home, or will at the next boot. The shipped unit is known even before its first start. */
export function serviceOf(home: Home): Service | null {
  const recorded = recordedService(home);
  if (recorded && runsHome(recorded, home, () => home.dir)) return recorded;
  return runsHome(shipped, home, defaultHomeDirOf) ? shipped : null;
}

/** An engine outside the service does not know of one that was installed after its own start. */
export function withCurrentService(home: Home, status: Status): Status {
  return status.runsIn === "service" || status.engine === "stopped" ? status : { ...status, service: serviceOf(home) };
}

function recordedService(home: Home): Service | null {
  const { unit, isUserUnit, homeDir } = Object(parseJson(readOrEmpty(home.serviceFile)));
  const isValid = homeDir === realPathOf(home.dir) && typeof unit === "string" && unitName.test(unit);
  return isValid ? { unit, isUserUnit: isUserUnit === true } : null;
}

/** `impliedDir` gives the home of a unit that names none. On a system without systemd, no unit runs anything. */
function runsHome(service: Service, home: Home, impliedDir: (user: string) => string | null): boolean {
  const shown = showUnit(service, "UnitFileState,ActiveState,User,ExecStart,Environment");
  if (!/^(UnitFileState=enabled|ActiveState=(active|activating|deactivating)$)/m.test(shown)) return false;
  // systemd does not quote a path that has spaces, so such a path cannot be read whole.
  const named = /--home[= ](\/\S+)/.exec(shown)?.[1] ?? /PITBOSS_HOME=(\/\S+)/.exec(shown)?.[1];
  const dir = named && !home.dir.includes(" ") ? named : impliedDir(/^User=(.*)/m.exec(shown)?.[1] ?? "");
  return dir !== null && realPathOf(dir) === realPathOf(home.dir);
}

/** Lines of `Name=value`, or none on a system without systemd. */
export function showUnit({ unit, isUserUnit }: Service, properties: string): string {
  const asked = [isUserUnit ? "--user" : "--system", "show", `--property=${properties}`, "--", unit];
  return spawnSync("systemctl", asked, { encoding: "utf8", timeout: 10 * secondMs }).stdout ?? "";
}

function defaultHomeDirOf(user: string): string | null {
  const { username, homedir } = userInfo();
  return user === username ? join(homedir, ".local/share/pitboss") : null;
}
