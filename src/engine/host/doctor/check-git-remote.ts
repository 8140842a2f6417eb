// Whether the next push would go through. The operator's command is never run, because that would publish.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Check, failedCheck } from "../../../contract/agent.js";
import type { DoctorCheck } from "../../../contract/doctor.js";
import { failureOf } from "../../../contract/failure.js";
import { secondMs } from "../../../contract/units.js";
import { findOnPath } from "../../../sandbox/find-program.js";
import type { Home } from "../../base/home.js";
import { readText } from "../../base/input/read-text.js";
import { packagePath } from "../../base/installation.js";
import type { Settings } from "../../config/config.js";
import { CommandFailed, runCommand } from "../../play/outbox/run-command.js";
import { withPeekAtStore } from "../../store/peek.js";
import { ifReadable } from "./trying.js";

const maxScriptBytes = 256 * 1024;
/** Every release of the script has this line, and each that merges has that function. */
const [scriptMark, mergingMark] = ["# For [publish].command, where [publish].dir is a clone", "merge_remote"];
const needsMergeExitCode = 3;

/** Adds the remote's answer to the check of the folder and the command, if the site is published through git. */
export async function withGitRemote(local: DoctorCheck, settings: Settings, home: Home): Promise<DoctorCheck> {
  const { dir, command } = settings.config.publish;
  if (!local.ok || local.advice || !dir || !command) return local;
  const script = command.map((word) => textOf(word, dir, settings)).find((text) => text.includes(scriptMark));
  if (!script && !existsSync(join(dir, ".git"))) return local;
  const passed = (detail: string): Check => ({ ...local, detail: `${local.detail} ${detail}` });
  const failed = (detail: string, remedy = "Put that right, and run `pitboss retry`."): Check =>
    failedCheck(local.name, failureOf(detail, "engine"), remedy);

  if (!existsSync(dir)) return failed(`${dir} does not exist.`, "Clone the site's repository there.");
  const merges = script?.includes(mergingMark) ?? false;
  const upgrade = `Use a fresh copy of ${shippedScript()}, which merges commits that are made on the remote.`;
  const refusal = await dryRun(settings, dir);
  const needsMerge = refusal instanceof CommandFailed && refusal.exitCode === needsMergeExitCode;
  if (needsMerge && merges) return passed("The remote has new commits, which the next push will merge.");
  const fault = needsMerge ? "The remote has commits that the clone lacks." : refusal?.message;
  if (fault && script) return needsMerge ? failed(fault, upgrade) : failed(`A dry run of a push failed: ${fault}`);

  // A remote's hooks and branch rules judge only a real push.
  const lastError = ifReadable(null, () => withPeekAtStore(home, ({ outbox }) => outbox.owed("publish")[0]?.lastError));
  if (lastError) return failed(`The last try failed: ${lastError}`);
  // The operator's own command may merge, or have another remote or key.
  if (fault) return { ...local, advice: `If the command pushes to origin, that may be refused. ${fault}` };
  return { ...passed("The remote took a dry run of a push."), advice: script && !merges ? upgrade : undefined };
}

function shippedScript(): string {
  return packagePath("deploy/publish-to-git.sh");
}

/** Null if a push would go through as the clone stands. */
function dryRun({ config, env, secretNames }: Settings, cwd: string): Promise<Error | null> {
  const [timeoutMs, { signal }] = [config.publish.timeoutSeconds * secondMs, new AbortController()];
  return runCommand(["/bin/sh", shippedScript(), "--check"], {
    cwd,
    env,
    secretNames,
    input: "",
    timeoutMs,
    signal,
  }).then(
    () => null,
    (error: Error) => error,
  );
}

/** The text of the script that a word of the command names, or nothing. */
function textOf(word: string, dir: string, { env }: Settings): string {
  try {
    return readText((!word.includes("/") && findOnPath(word, env.PATH)) || resolve(dir, word), maxScriptBytes);
  } catch {
    return "";
  }
}
