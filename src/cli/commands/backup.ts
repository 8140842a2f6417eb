import { resolve } from "node:path";
import { packHome } from "../../engine/host/backup/pack-home.js";
import type { Restored } from "../../engine/host/backup/restore-home.js";
import { isCopyOf, restoreHome, siteAheadWords, takeOverHome } from "../../engine/host/backup/restore-home.js";
import { groupBy } from "../../record/stats/aggregate.js";
import { formatCount } from "../../text/format.js";
import { takeOverWords } from "../../text/restored-copy.js";
import type { Context } from "../context.js";
import { fetchProgress } from "../fetch-progress.js";
import { report } from "../output.js";

const mostListed = 20;

export async function backup(context: Context, path: string): Promise<void> {
  const file = resolve(path);
  report(context, { file, ...(await packHome(context.home, file)) }, ({ files, otherFiles, backups, links }) =>
    [
      `Backed up ${formatCount(files, "file")} to ${file}. secrets.env is not in it: keep that safe yourself.`,
      ...(otherFiles.length > 0 ? ["It also holds these files of yours, with any secret that is in them:"] : []),
      ...shortened(otherFiles).map((name) => `  ${name}`),
      ...shortened(backups).map((name) => `Left out the backup ${name}.`),
      ...links.map((link) => `Left out the link ${link}.`),
    ].join("\n"),
  );
}

/** A crowded folder, such as a site, gets one line, so that it hides no other file. */
function shortened(names: string[]): string[] {
  return [...groupBy(names, (name) => name.split("/")[0] ?? "")].flatMap(([folder, own]) =>
    own.length > mostListed ? `${folder}/ (${own.length} files, which --json lists)` : own,
  );
}

export async function restore(
  context: Context,
  path: string | undefined,
  { catchUp: site, takeOver = false }: { catchUp?: string; takeOver?: boolean },
): Promise<void> {
  const { home } = context;
  if (path === undefined || (takeOver && site === undefined && isCopyOf(home, path))) return takeOverLater(context);
  const request = { archive: resolve(path), site, takesOver: takeOver, onProgress: fetchProgress() };
  const { caughtUp, staleConfig } = await restoreHome(context, request);
  const restoredCopy = !takeOver && site === undefined;
  const forCopy = [
    `Restored into ${home.dir}, paused. It is a copy: it publishes nothing, and sends no heartbeat.`,
    "For a drill, look at it with `pitboss standings` or `pitboss preview`, and then delete it. Resumed, it would spend and bet beside the original.",
    takeOverWords,
    "Before you take over, put secrets.env back, read pitboss.toml and run `pitboss doctor`.",
  ];
  const forOnlyHome = [
    `Restored into ${home.dir}, paused. It has taken over and will publish, so never run the original home again.`,
    caughtUp
      ? describeCatchUp(caughtUp)
      : (takeOver && siteAheadWords(context)) ||
        "If its site has published anything since the backup, restore it with --catch-up instead.",
    ...(staleConfig.length > 0
      ? ["pitboss.toml is older than the record. Edit it first, or the next action will publish:"]
      : []),
    ...staleConfig.map((change) => `  ${change}`),
    "Put secrets.env back and read pitboss.toml, then run `pitboss doctor` and `pitboss resume`.",
  ];
  report(context, { home: home.dir, paused: true, restoredCopy, caughtUp, staleConfig }, () =>
    (restoredCopy ? forCopy : forOnlyHome).join("\n"),
  );
}

async function takeOverLater(context: Context): Promise<void> {
  const { paused, restoredCopy } = await takeOverHome(context);
  const { dir } = context.home;
  const next = paused ? " Play is paused until `pitboss resume`." : "";
  report(
    context,
    { home: dir, paused, restoredCopy, caughtUp: null, staleConfig: [] },
    () => `${dir} has taken over and publishes from now on, so never run the original home again.${next}`,
  );
}

function describeCatchUp({ rounds, sweeps, notRecovered }: NonNullable<Restored["caughtUp"]>): string {
  if (notRecovered === null) return "The site has published no play that the backup lacks.";
  return `Took ${formatCount(rounds, "round")} and ${formatCount(sweeps, "sweep")} from the site. Not recovered: ${notRecovered}.`;
}
