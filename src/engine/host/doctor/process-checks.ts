import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Check } from "../../../contract/agent.js";
import { passedCheck } from "../../../contract/agent.js";
import type { DoctorCheck } from "../../../contract/doctor.js";
import { findOnPath, isProgram } from "../../../sandbox/find-program.js";
import type { Environment } from "../../base/environment.js";
import type { Home } from "../../base/home.js";
import type { Settings } from "../../config/config.js";
import { isRestoredCopy } from "../../store/home-reader.js";
import { withPeekAtStore } from "../../store/peek.js";
import { requireOwnLedger } from "../own-ledger.js";
import { withGitRemote } from "./check-git-remote.js";
import { checkLimits } from "./check-limits.js";
import { probeFolder } from "./probe-folder.js";
import { ifReadable, trying } from "./trying.js";

/** The checks that depend on a process's limits, PATH and variables, and so are also made in a running engine. */
export async function checkProcess(settings: Settings, home: Home): Promise<DoctorCheck[]> {
  const { config } = settings;
  const checks = checkLimits(settings, home);
  if (config.publish.dir)
    checks.push(await withGitRemote(await checkPublishing(settings, config.publish.dir, home), settings, home));
  if (config.alerts.command) checks.push(await checkAlertProgram(settings, config.alerts.command));
  if (config.alerts.heartbeat) checks.push(await checkHeartbeatProgram(settings, config.alerts.heartbeat));
  return checks;
}

/** The command is not run, because that would publish. */
async function checkPublishing({ config, env }: Settings, dir: string, home: Home): Promise<DoctorCheck> {
  const folderRemedy = "Make [publish].dir writable by this user, free some space there, or choose another folder.";
  const folderCheck = await trying("publish", `It can export to ${dir}.`, folderRemedy, () => {
    const subfolders = ["data", "transcripts"].map((name) => join(dir, name)).filter((path) => existsSync(path));
    for (const folder of [dir, ...subfolders]) probeFolder(folder);
  });
  const forkRemedy =
    "If this home is a restored backup, restore it again with --catch-up. Otherwise choose another [publish].dir.";
  const forkCheck = await trying("publish", "", forkRemedy, () => requireOwnLedger(dir, home));
  if (ifReadable(false, () => withPeekAtStore(home, (store) => isRestoredCopy({ store })))) {
    // The original may have played on, which is no fault of a drill.
    const advice = forkCheck.ok
      ? "This restored copy publishes nothing until `pitboss restore --take-over`."
      : `${forkCheck.detail} If the original home is gone, restore it again with --catch-up.`;
    return { ...passedCheck("publish", "A restored copy publishes nothing."), advice };
  }
  if (folderCheck.ok && !forkCheck.ok) return forkCheck;
  const [program] = config.publish.command ?? [];
  const remedy = "Correct [publish].command, or make it executable. A relative path starts in [publish].dir.";
  if (!folderCheck.ok || !program) return folderCheck;
  const success = `${folderCheck.detail} ${program} is there, and was not run.`;
  return trying("publish", success, remedy, () => requireProgram(program, dir, env));
}

function checkAlertProgram({ env }: Settings, [program = ""]: string[]): Promise<Check> {
  const success = `${program} is there. \`pitboss doctor --test-alert\` runs it.`;
  const remedy = "Correct [alerts].command, or make it executable.";
  // The configuration has made its path absolute already.
  return trying("alerts", success, remedy, () => requireProgram(program, "/", env));
}

/** It is not run, because that would tell the monitor that an engine is well. */
function checkHeartbeatProgram({ env }: Settings, [program = ""]: string[]): Promise<Check> {
  const remedy = "Correct [alerts].heartbeat, or make it executable.";
  return trying("heartbeat", `${program} is there, and was not run.`, remedy, () => requireProgram(program, "/", env));
}

function requireProgram(program: string, workDir: string, env: Environment): void {
  if (program.includes("/") ? isProgram(resolve(workDir, program)) : findOnPath(program, env.PATH)) return;
  throw new Error(`${program} is not a program that can be run.`);
}
