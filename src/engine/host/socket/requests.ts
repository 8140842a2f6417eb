import * as z from "zod";
import { Refusal } from "../../../contract/failure.js";
import { costGroupings } from "../../../contract/money.js";
import type { Operations } from "../../../contract/operations.js";
import { roundKinds } from "../../../contract/records.js";
import { parseJson } from "../../../text/json.js";
import { parseOrExplain } from "../../base/input/explain-issue.js";
import { version } from "../../base/installation.js";
import { type Method, otherVersion, type SocketRequest } from "./protocol.js";

const nothing = z.undefined();
const id = z.int().min(0);
const text = z.string().max(10_000);
const list = z.strictObject({ limit: z.int().min(1) });
const round = z.strictObject({ roundId: id });
const roundWithReason = round.extend({ reason: text });
const marketWithReason = z.strictObject({ market: text, reason: text });
const sweepPart = z.strictObject({ date: text, agent: text.optional(), market: text.optional() });
const reverse = z.boolean().optional();
const slice = z.strictObject({ season: id, since: text, category: text, preSeason: z.boolean() }).partial();

/** These check only types and sizes. The Operations check the meaning, since they are also called without the socket. */
const paramsSchemas = {
  status: nothing,
  markets: nothing,
  rounds: list.extend({ pending: z.boolean().optional() }),
  round,
  sweeps: list,
  sweep: z.strictObject({ date: text }),
  transcript: z.strictObject({ runId: id }),
  standings: slice.optional(),
  profile: z.strictObject({ agent: text }),
  cost: z.strictObject({ since: z.iso.date(), by: z.enum(costGroupings) }).partial(),
  digest: z.strictObject({ sinceMs: z.int() }),
  incidents: list,
  audit: list,
  rules: nothing,
  duels: nothing,
  previewVoid: round.extend({ reverse }),
  previewSweepVoid: sweepPart.extend({ reverse }),
  exportSite: z.strictObject({ dir: text.startsWith("/", "must be an absolute path"), pages: z.boolean().optional() }),
  veto: marketWithReason,
  unveto: marketWithReason,
  startRound: z.strictObject({ market: text, kind: z.enum(roundKinds), wait: z.boolean() }),
  startSweep: z.strictObject({ wait: z.boolean() }),
  queueDuel: z.strictObject({ agent: text, against: text }),
  voidRound: roundWithReason,
  unvoidRound: roundWithReason,
  voidSweep: sweepPart.extend({ reason: text }),
  unvoidSweep: sweepPart.extend({ reason: text }),
  settle: nothing,
  pause: z.strictObject({ untilMs: z.int().nullable(), reason: text.nullable() }).partial().optional(),
  resume: nothing,
  amend: z.strictObject({ reason: text }),
  stop: nothing,
  watch: nothing,
} satisfies { [Name in Method]: z.ZodType<Name extends "watch" ? undefined : Parameters<Operations[Name]>[0]> };

const envelope = z.object({ version: z.string().max(100), method: z.string(), params: z.unknown().optional() });
const knownMethod = z.enum(Object.keys(paramsSchemas) as Method[], "is not one that this engine offers");

export function parseRequest(line: string): SocketRequest {
  const json = parseJson(line);
  if (json === undefined) throw new Refusal("The request is not a line of JSON.");
  const request = checked(envelope, json);
  if (request.version !== version && request.method !== "status" && request.method !== "stop") {
    throw otherVersion(version, request.version);
  }
  const { method } = checked(z.object({ method: knownMethod }), request);
  return { version, method, params: checked<unknown>(paramsSchemas[method], request.params) };
}

function checked<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = parseOrExplain(schema, input);
  if (!parsed.ok) throw new Refusal(`The request is wrong: ${parsed.problem.text}.`);
  return parsed.value;
}
