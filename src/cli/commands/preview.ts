import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { messageOf } from "../../contract/failure.js";
import { minuteMs } from "../../contract/units.js";
import type { Home } from "../../engine/host/basics.js";
import { withReports } from "../../engine/host/home-reports.js";
import { listenForStopSignals } from "../../engine/host/process/signals.js";
import { note } from "../../engine/host/process/stderr.js";
import { withTemporaryHome } from "../../engine/host/start/temporary-home.js";
import { type Context, hasHome } from "../context.js";
import { report } from "../output.js";
import { openPreviewServer, type PreviewServer } from "../preview-server.js";
import { playWithProgress } from "../rehearsal/headless.js";

const refreshMs = minuteMs;

/** Serves until SIGINT or SIGTERM. */
export async function preview(context: Context, { port }: { port?: number }): Promise<void> {
  const server = await openPreviewServer(port);
  const signals = listenForStopSignals();
  const stopping = new AbortController();
  void signals.first.then(() => stopping.abort());
  const serve = (home: Home): Promise<void> => serveHome({ ...context, home }, server, stopping.signal);
  try {
    if (hasHome(context.home)) return await serve(context.home);
    note(`There is no ${context.home.configFile} yet, so this is a rehearsal's site. Playing it takes a moment.`);
    await withTemporaryHome(async (home) => {
      const rehearsal = { configHome: context.home, marketsFile: null, seed: null, days: null };
      await playWithProgress({ ...context, home }, { ...rehearsal, spendQuota: false, watched: false });
      if (!stopping.signal.aborted) await serve(home);
    });
  } finally {
    signals.stopListening();
    server.close();
  }
}

/** The pages are kept apart from `[publish].dir`, so that looking at them publishes nothing. */
async function serveHome(context: Context, server: PreviewServer, signal: AbortSignal): Promise<void> {
  const dir = join(context.home.cacheDir, "preview");
  const refresh = (): Promise<unknown> => withReports(context, (reports) => reports.exportSite({ dir, pages: true }));
  await refresh();
  server.serve(dir);
  const { url, port } = server;
  report(context, { url }, () => `The site is at ${url}`);
  note(`From another machine: ssh -L ${port}:127.0.0.1:${port} THIS-SERVER. Ctrl-C ends the preview.`);
  while (await setTimeout(refreshMs, true, { signal }).catch(() => false)) {
    await refresh().catch((error: unknown) => note(`The pages could not be refreshed: ${messageOf(error)}`));
  }
}
