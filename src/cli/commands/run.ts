import { Refusal } from "../../contract/failure.js";
import { openEngineLog } from "../../engine/host/process/engine-log.js";
import { ensureEngine } from "../../engine/host/process/ensure-engine.js";
import { isJournal, withPriority } from "../../engine/host/process/journal.js";
import { lineWriter } from "../../engine/host/process/line-writer.js";
import { recordWords } from "../../engine/host/process/read-log.js";
import { runEngine } from "../../engine/host/process/run-engine.js";
import { safeJson } from "../../text/json.js";
import { placeWords } from "../../text/service.js";
import type { Context } from "../context.js";
import { report } from "../output.js";

export async function run(context: Context, { background }: { background?: boolean }): Promise<void> {
  const { home, json } = context;
  if (background) return runInBackground(context);
  const writeLine = lineWriter(process.stdout);
  const toJournal = isJournal(1);
  const log = openEngineLog(home.logsDir, (record) => {
    const { time, level } = record;
    // The journal has its own time and level for each line.
    if (toJournal) writeLine(withPriority(level, json ? safeJson(record) : recordWords(record)));
    else writeLine(json ? safeJson(record) : `${time} ${level.padEnd(5)} ${recordWords(record)}`);
  });
  await runEngine(context, log);
}

async function runInBackground(context: Context): Promise<void> {
  const status = await ensureEngine(context.home);
  if (status.engine !== "running") {
    throw new Refusal("An engine here is stopping. `pitboss stop` waits until it has gone; then try again.");
  }
  report(context, status, () => `The engine is running ${placeWords(status) ?? "already"}. \`pitboss stop\` stops it.`);
}
