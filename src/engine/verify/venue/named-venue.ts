import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import * as z from "zod";
import { Refusal } from "../../../contract/failure.js";
import type { Environment } from "../../base/environment.js";
import { parseOrExplain } from "../../base/input/explain-issue.js";
import { readText } from "../../base/input/read-text.js";
import { venueOf } from "../../config/complete-config.js";
import type { VenueConfig } from "../../config/config.js";
import { configFileSchema } from "../../config/config-file.js";
import { readToml } from "../../config/read-toml.js";
import { openVenue } from "../../venues/open-venue.js";
import { maxReplayFileBytes } from "../../venues/replay/replay-file.js";
import type { Venue } from "../../venues/venue.js";

const venueTableSchema = z.object({ venue: configFileSchema.shape.venue });

/** The venue of `--venue`, read-only. A replay file shows all of its results, whatever their dates. */
export function namedVenue(name: string, env: Environment): Venue {
  return openVenue({
    config: { ...configOf(name, env), orders: "paper" },
    contestants: [],
    env,
    nowMs: () => Infinity,
  });
}

function configOf(name: string, env: Environment): VenueConfig {
  const isExchange = /^(agentpit|polymarket)$/i.test(name);
  // Each line of a replay file is a JSON object, and no TOML file starts like one.
  if (!isExchange && readText(name, maxReplayFileBytes).trimStart().startsWith("{"))
    return { kind: "replay", file: name, orders: "paper" };
  const table = isExchange ? { venue: { kind: name } } : readToml(name).table;
  if (!("venue" in table)) throw new Refusal(`${name} has no [venue] table, and is not a replay file.`);
  const parsed = parseOrExplain(venueTableSchema, table);
  if (!parsed.ok) throw new Refusal(`${name}: ${parsed.problem.text}.`);
  return venueOf(parsed.value.venue, { homeDir: dirname(resolve(name)), userDir: env.HOME ?? homedir() });
}
