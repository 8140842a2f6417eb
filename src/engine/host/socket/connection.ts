import { connect, type Socket } from "node:net";
import { messageOf, Refusal } from "../../../contract/failure.js";
import { version } from "../../base/installation.js";
import { type EngineMessage, lineOf, type Method, shortAddress } from "./protocol.js";

const standardGreetingLimitMs = 10_000;
const nobodyListens = new Set(["ENOENT", "ENOTDIR", "ECONNREFUSED", "ECONNRESET"]);

/** No engine took the request, so nothing was done, and the caller may safely act without one. */
export class NoEngine extends Refusal {
  constructor() {
    super("No engine is running. `pitboss status` says how to start one.");
  }
}

interface Exchange {
  method: Method;
  params?: unknown;
  signal?: AbortSignal;
  /** How long the engine may take to greet a new connection. */
  greetingLimitMs?: number;
  onMessage(message: EngineMessage): void;
}

/**
 * Sends one request once the engine has greeted, and resolves when the engine hangs up. An answer may take as long as a
 * sweep, so it has no time limit. Instead, whenever the engine is silent, it must greet a new connection in time.
 */
export function exchange(socketFile: string, request: Exchange): Promise<void> {
  const { method, params, signal, onMessage, greetingLimitMs = standardGreetingLimitMs } = request;
  return new Promise((resolve, reject) => {
    let greeted = false;
    const connection = open(socketFile).setTimeout(greetingLimitMs);
    const hangUp = (): void => void connection.destroy();
    signal?.addEventListener("abort", hangUp);
    connection.on("timeout", async () => {
      if (greeted && (await probe(socketFile, greetingLimitMs)) !== "silent") {
        connection.setTimeout(greetingLimitMs);
        return;
      }
      reject(unreachable(socketFile, new Error(`no answer in ${greetingLimitMs / 1000} s`)));
      hangUp();
    });
    connection.on("error", (error) => greeted || reject(unreachable(socketFile, error)));
    connection.on("close", () => {
      signal?.removeEventListener("abort", hangUp);
      return greeted ? resolve() : reject(new NoEngine());
    });
    onLines(connection, (line) => {
      if (greeted) return onMessage(JSON.parse(line));
      greeted = true;
      connection.write(lineOf({ version, method, params }));
    });
  });
}

/** Whether a process listens on the socket, even one that is suspended. */
export async function isListening(socketFile: string): Promise<boolean> {
  return (await probe(socketFile, 100)) !== "absent";
}

type Presence = "greeted" | "silent" | "absent";

/** Connects, waits for the greeting, and hangs up. An engine that is closing no longer listens, so it is `absent`. */
function probe(socketFile: string, limitMs: number): Promise<Presence> {
  return new Promise<Presence>((resolve) => {
    const connection = open(socketFile).setTimeout(limitMs);
    const endAs = (outcome: Presence) => (): void => {
      resolve(outcome);
      connection.destroy();
    };
    connection.on("data", endAs("greeted")).on("timeout", endAs("silent"));
    connection.on("error", endAs("absent")).on("close", endAs("absent"));
  }).catch(() => "absent");
}

function open(socketFile: string): Socket {
  try {
    const address = shortAddress(socketFile);
    return connect(address.path).once("close", address.release);
  } catch (error) {
    throw unreachable(socketFile, error);
  }
}

function unreachable(socketFile: string, error: unknown): Refusal {
  const { code } = error as NodeJS.ErrnoException;
  if (code && nobodyListens.has(code)) return new NoEngine();
  const remedy =
    code === "EACCES" ? "Run this as the home's owner" : "See whether its process is suspended, and read its log";
  return new Refusal(`The engine at ${socketFile} cannot be reached (${code ?? messageOf(error)}). ${remedy}.`);
}

/** Unlike `readline`, this drops the half line that a killed engine leaves, and splits at nothing but a line feed. */
function onLines(connection: Socket, listener: (line: string) => void): void {
  let unfinished = "";
  connection.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (!connection.destroyed) listener(line);
  });
}
