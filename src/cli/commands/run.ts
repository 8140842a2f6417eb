import { Refusal } from "../../contract/failure.js";
import { type LogRecord, openEngineLog } from "../../engine/host/process/engine-log.js";
import { ensureEngine } from "../../engine/host/process/ensure-engine.js";
import { hostEngine, runScheduler } from "../../engine/host/process/host-engine.js";
import { lineWriter } from "../../engine/host/process/line-writer.js";
import { cleanLine } from "../../text/clean.js";
import { safeJson } from "../../text/json.js";
import type { Context } from "../context.js";
import { report } from "../output.js";

export async function run(context: Context, { background }: { background?: boolean }): Promise<void> {
  const { home, env, json } = context;
  if (background) return runInBackground(context);
  const writeLine = lineWriter(process.stdout);
  const log = openEngineLog(home.logsDir, (record) => writeLine(json ? safeJson(record) : describeRecord(record)));
  await hostEngine({ home, env, log, rehearsal: null }, (engine) => runScheduler(engine, log));
}

async function runInBackground(context: Context): Promise<void> {
  const status = await ensureEngine(context.home);
  if (status.engine !== "running") {
    throw new Refusal("An engine here is stopping. `pitboss stop` waits until it has gone; then try again.");
  }
  report(context, status, () => "The engine is running in the background. `pitboss stop` stops it.");
}

function describeRecord({ time, level, msg, ...fields }: LogRecord): string {
  const details = Object.entries(fields).map(([name, value]) => `${name}=${safeJson(value)}`);
  return [time, level.padEnd(5), cleanLine(msg), ...details].join(" ");
}
