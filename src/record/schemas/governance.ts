// methodology.json, incidents.json and audit.json.
import * as z from "zod";
import { changeSources } from "../../contract/records.js";
import { addedIn } from "../legacy/added-keys.js";
import { countSchema, dateSchema, mostContestants, textOrNull, timeSchema } from "./parts.js";
import { voidCauseSchema } from "./rounds.js";
import { publishedRulesSchema } from "./rules.js";

export const contestantSchema = z.object({
  key: z.string(),
  name: z.string(),
  color: z.string(),
  // Not a closed list, so that a new vendor needs no new format.
  cli: z.string(),
  model: z.string(),
  model_id: z.string(),
  reasoning: textOrNull,
});
const ruleValueSchema = z.union([z.number(), z.boolean()]);

export const methodologySchema = z.object({
  benchmark: z.string(),
  methodology_version: z.string(),
  rehearsal: z.boolean(),
  operator: textOrNull,
  site: textOrNull,
  disclosure: textOrNull,
  seasons: z.array(dateSchema).max(1000),
  current_season: dateSchema.nullable(),
  rules: publishedRulesSchema,
  differences: z.array(z.object({ rule: z.string(), standard: ruleValueSchema, in_force: ruleValueSchema })),
  prompts: z.object({ round: z.string(), sweep: z.string(), high_stakes: z.string() }),
  roster: z.array(contestantSchema).max(mostContestants),
  former_contestants: z.array(contestantSchema).max(mostContestants),
  changelog: z.array(
    z.object({ date: dateSchema, change: z.string(), reason: textOrNull, source: addedIn(2, z.enum(changeSources)) }),
  ),
  export_format: addedIn(2, z.int().min(2)),
  generator: addedIn(2, z.string().describe("The program that wrote the export, and its version")),
  corrected_on: addedIn(
    2,
    dateSchema.nullable().describe("When a home that had played under Pitboss 0.1.0 was upgraded"),
  ),
});

export const incidentsSchema = z.array(
  z.object({
    date: dateSchema,
    title: z.string(),
    what: z.string(),
    fix: z.string(),
    id: countSchema,
    cause: voidCauseSchema,
    round_id: countSchema.nullable(),
    opened_at: timeSchema,
    closed_at: timeSchema.nullable(),
  }),
);

export const auditSchema = z.array(
  z.object({
    id: countSchema,
    at: timeSchema,
    actor: z.enum(["operator", "engine"]),
    action: z.string(),
    subject: z.string(),
    reason: textOrNull,
  }),
);

export type ContestantJson = z.infer<typeof contestantSchema>;
export type MethodologyJson = z.infer<typeof methodologySchema>;
export type IncidentJson = z.infer<typeof incidentsSchema>[number];
export type AuditJson = z.infer<typeof auditSchema>[number];
