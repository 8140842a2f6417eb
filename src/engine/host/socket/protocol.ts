// The socket's protocol: lines of JSON, and one request per connection. The engine sends a greeting, the client a request,
// and the engine one answer, or for `watch` every update. No release may change this, so that `status` and `stop` work
// between versions.
import { closeSync, constants, openSync } from "node:fs";
import { basename, dirname } from "node:path";
import { Refusal } from "../../../contract/failure.js";
import type { LiveUpdate } from "../../../contract/live.js";
import type { Operations } from "../../../contract/operations.js";

export type Method = keyof Operations;

export interface SocketRequest {
  version: string;
  method: Method;
  params?: unknown;
}

export type EngineMessage =
  | { type: "greeting" }
  /** The engine is closing, and will not read the request. */
  | { type: "closing" }
  | { type: "result"; result: unknown }
  | { type: "update"; update: LiveUpdate }
  | { type: "error"; message: string; refusal: boolean };

export function lineOf(message: SocketRequest | EngineMessage): string {
  return `${JSON.stringify(message)}\n`;
}

export function otherVersion(engineVersion: string, clientVersion: string): Refusal {
  return new Refusal(
    `The engine is version ${engineVersion} and this command is version ${clientVersion}, so only \`status\` and \`stop\` work. Restart its service, or run \`pitboss stop\`, then start it again.`,
  );
}

/** A socket's address holds only 107 bytes, so the file is reached through an open handle on its folder. */
export function shortAddress(socketFile: string): { path: string; release(): void } {
  const folder = openSync(dirname(socketFile), constants.O_RDONLY | constants.O_DIRECTORY);
  return { path: `/proc/self/fd/${folder}/${basename(socketFile)}`, release: () => closeSync(folder) };
}
