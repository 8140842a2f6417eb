import type { LiveUpdate, PlaySubject } from "../../contract/live.js";
import type { Operations } from "../../contract/operations.js";
import type { Standings } from "../../contract/standings.js";
import { openEngineLog } from "../../engine/host/process/engine-log.js";
import { hostEngine } from "../../engine/host/process/host-engine.js";
import { lineWriter } from "../../engine/host/process/line-writer.js";
import type { RehearsalOptions } from "../../engine/host/start/engine.js";
import { cleanLine } from "../../text/clean.js";
import { formatCount, formatDateTime } from "../../text/format.js";
import type { Context } from "../context.js";
import { describeStandings } from "../describe/standings.js";
import { unconfinedWarning } from "../describe/status.js";
import { report } from "../output.js";

const startAfresh = "To start afresh, copy pitboss.toml to a new folder, and name that with --home.";

export async function playHeadless(context: Context, rehearsal: RehearsalOptions): Promise<void> {
  report(context, await playWithProgress(context, rehearsal), describeStandings);
}

/** Progress goes to standard error, so that standard output has the command's result alone. */
export function playWithProgress({ home, env }: Context, rehearsal: RehearsalOptions): Promise<Standings> {
  const progress = lineWriter(process.stderr);
  const log = openEngineLog(home.logsDir);
  return hostEngine({ home, env, log, rehearsal, place: { runsIn: "command", service: null } }, async (engine) => {
    const { operations } = engine;
    const status = await operations.status();
    const warning = unconfinedWarning(status);
    if (warning) progress(warning);
    progress(
      `Rehearsing with ${status.roster.map(({ name }) => name).join(", ")}, from ${formatDateTime(status.nowMs)}.`,
    );
    if (status.finished)
      progress(
        `Nothing is left to play: the clock is past the last market, or past --days, which counts from the first. ${startAfresh}`,
      );
    operations.watch(announcingEachPlay(progress));
    const nameFailures = namingEachFailure(operations, progress);
    operations.watch((update) => void (update.type === "plays" && update.plays.length === 0 && nameFailures()));
    await engine.run();
    if (await nameFailures()) progress(`Mend an agent with \`pitboss try KEY\`. ${startAfresh}`);
    return operations.standings();
  });
}

/** Makes a function that names each open incident once, such as an agent that keeps failing, and says if there is any. */
function namingEachFailure(operations: Operations, progress: (line: string) => void): () => Promise<boolean> {
  const named = new Set<string>();
  return async () => {
    const incidents = await operations.status().then(
      ({ openIncidents }) => openIncidents,
      () => [],
    );
    for (const { title, evidence } of incidents.filter((incident) => !named.has(incident.title))) {
      named.add(title);
      progress(cleanLine(`${title}: ${evidence ?? ""}`));
    }
    return incidents.length > 0;
  };
}

function announcingEachPlay(progress: (line: string) => void): (update: LiveUpdate) => void {
  let live: string[] = [];
  return (update) => {
    if (update.type !== "plays") return;
    const lines = update.plays.map(({ subject }) => describePlay(subject));
    for (const line of lines) if (!live.includes(line)) progress(line);
    live = lines;
  };
}

function describePlay(subject: PlaySubject): string {
  if (subject.type === "sweep") return `Sweep of ${subject.date}: ${formatCount(subject.markets, "market")}`;
  return cleanLine(`Round ${subject.roundId}: ${subject.market.question}`);
}
