import { resolve } from "node:path";
import { packHome } from "../../engine/host/backup/pack-home.js";
import { unpackHome } from "../../engine/host/backup/unpack-home.js";
import { type CaughtUp, catchUp } from "../../engine/publish/restore/catch-up.js";
import { verifiedSite } from "../../engine/publish/restore/published-site.js";
import { staleConfigChanges } from "../../engine/publish/restore/stale-config.js";
import { withExport } from "../../engine/verify/source/with-source.js";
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
  const caughtUp =
    site === undefined
      ? await unpackHome(resolve(path), home).then(() => null)
      : await restoreUpTo(context, resolve(path), site);
  const staleConfig = caughtUp ? staleConfigChanges(home, context.env) : [];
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

function restoreUpTo({ home, env }: Context, archive: string, target: string): Promise<CaughtUp | null> {
  return withExport(target, { env, onProgress: fetchProgress(), needsTranscripts: true }, async ({ folder }) => {
    let caughtUp: CaughtUp | null = null;
    await unpackHome(archive, home, (store) => {
      caughtUp = catchUp(store, verifiedSite(target, folder, Date.now()));
    });
    return caughtUp;
  });
}

function describeCatchUp({ rounds, sweeps, notRecovered }: CaughtUp): string {
  if (notRecovered === null) return "The site has published no play that the backup lacks.";
  return `Took ${formatCount(rounds, "round")} and ${formatCount(sweeps, "sweep")} from the site. Not recovered: ${notRecovered}.`;
}
