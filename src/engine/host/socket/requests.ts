import * as z from "zod";
import { Refusal } from "../../../contract/failure.js";
import { operationTable } from "../../../contract/operations.js";
import { parseJson } from "../../../text/json.js";
import { parseOrExplain } from "../../base/input/explain-issue.js";
import { version } from "../../base/installation.js";
import { type Method, otherVersion, type SocketRequest } from "./protocol.js";

const envelope = z.object({ version: z.string().max(100), method: z.string(), params: z.unknown().optional() });
const knownMethod = z.enum(Object.keys(operationTable) as Method[], "is not one that this engine offers");

export function parseRequest(line: string): SocketRequest {
  const json = parseJson(line);
  if (json === undefined) throw new Refusal("The request is not a line of JSON.");
  const request = checked(envelope, json);
  if (request.version !== version && request.method !== "status" && request.method !== "stop") {
    throw otherVersion(version, request.version);
  }
  const { method } = checked(z.object({ method: knownMethod }), request);
  return { version, method, params: checked<unknown>(operationTable[method].params, request.params) };
}

function checked<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = parseOrExplain(schema, input);
  if (!parsed.ok) throw new Refusal(`The request is wrong: ${parsed.problem.text}.`);
  return parsed.value;
}
