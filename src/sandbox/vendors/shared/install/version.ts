import type { VendorCli } from "../../../../contract/contestant.js";
import { InfrastructureError } from "../../../../contract/failure.js";
import { secondMs } from "../../../../contract/units.js";
import { FileMemo } from "../../../file-memo.js";
import type { Mount } from "../../../paths.js";
import type { Sandbox } from "../../../sandbox.js";
import { vendors } from "../../registry.js";
import type { Install } from "./resolve-install.js";

const versionLimitMs = 10 * secondMs;

const askedVersions = new FileMemo<{ version: string | null }>();

/** The CLI's version, or null if it does not say. One that is too old is refused. */
export async function supportedVersionOf(
  cli: VendorCli,
  install: Install,
  mounts: Mount[],
  sandbox: Sandbox,
  signal: AbortSignal,
): Promise<string | null> {
  const ask = async (): Promise<{ version: string | null } | null> => {
    const parts = { argv: [install.path, "--version"], mounts };
    const { exitCode, stdout } = await sandbox.capture(parts, signal, { limitMs: versionLimitMs });
    const version = /^[\w ()-]{0,40}?(\d+\.\d+\.\d+[\w.-]{0,40})/.exec(stdout)?.[1] ?? null;
    // A call that failed or hung may work the next time.
    return version === null && exitCode !== 0 ? null : { version };
  };
  const version = install.version ?? (await askedVersions.get(install.hostPath, ask))?.version ?? null;
  const { minimumVersion } = vendors[cli].install;
  if (version && minimumVersion && version.localeCompare(minimumVersion, "en", { numeric: true }) < 0) {
    throw new InfrastructureError("sandbox", `${cli} ${version} is too old: Pitboss needs ${minimumVersion} or later.`);
  }
  return version;
}
