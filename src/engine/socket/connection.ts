import { connect, type Socket } from "node:net";
import { messageOf, Refusal } from "../../contract/failure.js";
import { version } from "../core/installation.js";
import { type EngineMessage, lineOf, type Method, shortAddress } from "./protocol.js";

const greetingTimeoutSeconds = 10;
const nobodyListens = new Set(["ENOENT", "ENOTDIR", "ECONNREFUSED", "ECONNRESET"]);

/** Nobody took the request, so nothing was done, and it is safe to try another way. */
export class NoEngine extends Refusal {
  constructor() {
    super("No engine is running. Start one with `pitboss` or `pitboss run`.");
  }
}

interface Exchange {
  method: Method;
  params?: unknown;
  signal?: AbortSignal;
  onMessage(message: EngineMessage): void;
}

/** Sends one request once the engine has greeted, and resolves when it hangs up. */
export function exchange(socketFile: string, { method, params, signal, onMessage }: Exchange): Promise<void> {
  return new Promise((resolve, reject) => {
    let greeted = false;
    const connection = open(socketFile).setTimeout(greetingTimeoutSeconds * 1000);
    const hangUp = (): void => void connection.destroy();
    signal?.addEventListener("abort", hangUp);
    connection.on("timeout", () => connection.destroy(new Error(`no answer in ${greetingTimeoutSeconds} s`)));
    connection.on("error", (error) => greeted || reject(unreachable(socketFile, error)));
    connection.on("close", () => {
      signal?.removeEventListener("abort", hangUp);
      return greeted ? resolve() : reject(new NoEngine());
    });
    onLines(connection, (line) => {
      if (greeted) return onMessage(JSON.parse(line));
      greeted = true;
      connection.setTimeout(0).write(lineOf({ version, method, params }));
    });
  });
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
