import { resolve } from "node:path";
import { packHome } from "../../engine/host/backup/pack-home.js";
import type { Restored } from "../../engine/host/backup/restore-home.js";
import { restoreHome } from "../../engine/host/backup/restore-home.js";
import { formatCount } from "../../text/format.js";
import type { Context } from "../context.js";
import { fetchProgress } from "../fetch-progress.js";
import { report } from "../output.js";

export async function backup(context: Context, path: string): Promise<void> {
  const file = resolve(path);
  report(context, { file, ...(await packHome(context.home, file)) }, ({ files, links }) =>
    [
      `Backed up ${formatCount(files, "file")} to ${file}. Secrets are not in it: keep secrets.env safe yourself.`,
      ...links.map((link) => `Left out the link ${link}.`),
    ].join("\n"),
  );
}

export async function restore(context: Context, path: string, { catchUp: site }: { catchUp?: string }): Promise<void> {
  const { home } = context;
  const { caughtUp, staleConfig } = await restoreHome(context, resolve(path), site, fetchProgress());
  report(context, { home: home.dir, paused: true, caughtUp, staleConfig }, () =>
    [
      `Restored into ${home.dir}, paused.`,
      caughtUp
        ? describeCatchUp(caughtUp)
        : "If its site has published anything since the backup, restore it with --catch-up instead.",
      ...(staleConfig.length > 0
        ? ["pitboss.toml is older than the record. Edit it first, or the next action will publish:"]
        : []),
      ...staleConfig.map((change) => `  ${change}`),
      "Put secrets.env back and read pitboss.toml, then run `pitboss doctor` and `pitboss resume`.",
    ].join("\n"),
  );
}

function describeCatchUp({ rounds, sweeps, notRecovered }: NonNullable<Restored["caughtUp"]>): string {
  if (notRecovered === null) return "The site has published no play that the backup lacks.";
  return `Took ${formatCount(rounds, "round")} and ${formatCount(sweeps, "sweep")} from the site. Not recovered: ${notRecovered}.`;
}
