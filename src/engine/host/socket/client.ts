// Every quick command loads this, so it must not import zod or SQLite.
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../../../contract/failure.js";
import type { LiveUpdate } from "../../../contract/live.js";
import type { Operations, Reports } from "../../../contract/operations.js";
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
  const call = (method: Method, params: unknown): Promise<unknown> => request(socketFile, method, params);
  const actions = [
    "veto",
    "unveto",
    "startRound",
    "startSweep",
    "queueDuel",
    "voidRound",
    "unvoidRound",
    "voidSweep",
    "unvoidSweep",
    "settle",
    "pause",
    "resume",
    "amend",
    "stop",
  ] as const;
  return {
    ...reportsThrough(call),
    ...forward(actions, call),
    watch: (listener) => watch(socketFile, listener),
  };
}

/** Makes a Reports object whose every method calls `call` with its own name. */
export function reportsThrough(call: (method: keyof Reports, params: unknown) => Promise<unknown>): Reports {
  const reports = [
    "status",
    "markets",
    "rounds",
    "round",
    "sweeps",
    "sweep",
    "transcript",
    "standings",
    "profile",
    "cost",
    "digest",
    "incidents",
    "audit",
    "rules",
    "duels",
    "previewVoid",
    "previewSweepVoid",
    "exportSite",
  ] as const;
  return forward(reports, call);
}

function forward<Name extends Method>(
  names: readonly Name[],
  call: (method: NoInfer<Name>, params: unknown) => Promise<unknown>,
): Pick<Operations, Name> {
  const methods = names.map((name) => [name, (params: unknown) => call(name, params)]);
  return Object.fromEntries(methods);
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
