// Every quick command loads this, so it must not import zod or SQLite.
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../../../contract/failure.js";
import type { LiveUpdate } from "../../../contract/live.js";
import type { Operations } from "../../../contract/operations.js";
import { exchange, NoEngine } from "./connection.js";
import type { EngineMessage, Method } from "./protocol.js";

const reconnectMs = 500;

/** The engine took the request and went away, so whether it was carried out is unknown. */
export class EngineGone extends Refusal {
  constructor() {
    super("The engine went away before it answered. See `pitboss status` and `pitboss incidents`.");
  }
}

/**
 * Operations over the socket. Each call connects anew, so the client keeps working after the engine restarts.
 * With no engine, a call rejects with NoEngine. `stop` resolves once the engine has gone.
 */
export function socketClient(socketFile: string): Operations {
  return operationsThrough((method, params) => request(socketFile, method, params), {
    watch: (listener) => watch(socketFile, listener),
  });
}

/** Operations that have the methods of `own`, and for any other call `call` with its name. */
export function operationsThrough(
  call: (method: Method, params: never) => unknown,
  own: Partial<Operations> = {},
): Operations {
  return new Proxy(own as Operations, {
    // With a `then`, it would be taken for a promise.
    get: (_, method: Method | "then") =>
      method === "then" ? undefined : (own[method] ?? ((params: never) => call(method, params))),
  });
}

async function request(socketFile: string, method: Method, params: unknown): Promise<unknown> {
  const answers: EngineMessage[] = [];
  await exchange(socketFile, { method, params, onMessage: (message) => answers.push(message) });
  const [answer] = answers;
  if (answer?.type === "result") return answer.result;
  if (answer?.type === "closing") throw new NoEngine();
  if (answer?.type !== "error") throw new EngineGone();
  throw answer.refusal ? new Refusal(answer.message) : new Error(answer.message);
}

/** Streams live updates, reconnects after a restart, and tells the listener when it connects or disconnects. */
function watch(socketFile: string, listener: (update: LiveUpdate) => void): () => void {
  const watching = new AbortController();
  const { signal } = watching;
  let lastSaid: boolean | null = null;
  const say = (connected: boolean): void => {
    if (connected !== lastSaid && !signal.aborted) listener({ type: "connection", connected });
    lastSaid = connected;
  };
  const onMessage = (message: EngineMessage): void => {
    if (message.type !== "update") return;
    say(true);
    listener(message.update);
  };
  const keepWatching = async (): Promise<void> => {
    while (!signal.aborted) {
      // However the connection ends, the listener is told and the client reconnects.
      await exchange(socketFile, { method: "watch", signal, onMessage }).catch(() => {});
      say(false);
      await sleep(reconnectMs, null, { signal }).catch(() => {});
    }
  };
  void keepWatching();
  return () => watching.abort();
}
