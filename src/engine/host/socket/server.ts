import { once } from "node:events";
import { chmodSync, renameSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { messageOf, Refusal } from "../../../contract/failure.js";
import type { Operations } from "../../../contract/operations.js";
import type { Log } from "../../base/log.js";
import { fileIdOf } from "../../base/paths.js";
import { type EngineMessage, lineOf, shortAddress } from "./protocol.js";
import { parseRequest } from "./requests.js";

const maxConnections = 128;
const maxRequestChars = 64 * 1024;
/** A `watch` client with this much unread is disconnected. It then reconnects, and gets the current state. */
const maxBacklogChars = 8 * 1024 * 1024;
/** How long a client may take to send its request, or to read its answer. */
const patienceMs = 30_000;
/** How long a client may take to hang up once the engine has closed. */
const farewellMs = 1000;

export interface ControlSocket {
  /** Waits for the requests that are being carried out, and says whether there were any. */
  finishRequests(): Promise<boolean>;
  /** Stops listening, awaits `finish`, and only then hangs up, which tells `stop` that the engine has gone. */
  close(finish: () => Promise<void>): Promise<void>;
}

/** Serves the Operations. Only the holder of the home's lock may call this, since it replaces any existing socket. */
export async function serveSocket(socketFile: string, operations: Operations, log: Log): Promise<ControlSocket> {
  const connections = new Set<Socket>();
  const yetToAsk = new WeakSet<Socket>();
  const underWay = new Set<Promise<void>>();
  const accept = (connection: Socket): void => {
    connections.add(connection);
    connection.on("close", () => connections.delete(connection));
    // A client that vanishes loses only its own answer.
    connection.on("error", () => {});
    connection.on("timeout", () => connection.destroy());
    send(connection, { type: "greeting" });
    yetToAsk.add(connection);
    onRequest(connection, (line) => {
      if (!yetToAsk.delete(connection)) return;
      const answering = answer(connection, line, operations, log).finally(() => underWay.delete(answering));
      underWay.add(answering);
    });
  };
  const listener = await listenAt(socketFile, accept, log);
  return {
    async finishRequests(): Promise<boolean> {
      return (await Promise.all(underWay)).length > 0;
    },
    async close(finish: () => Promise<void>): Promise<void> {
      for (const connection of connections) if (yetToAsk.delete(connection)) send(connection, { type: "closing" });
      try {
        if (listener.fileId === fileIdOf(socketFile)) rmSync(socketFile, { force: true });
      } catch {
        // A socket file with no listener misleads nobody.
      }
      listener.close();
      try {
        await finish();
      } finally {
        for (const connection of connections) connection.setTimeout(farewellMs).end();
      }
    },
  };
}

interface Listener {
  fileId: string | null;
  close(): void;
}

/** The socket is made under another name and renamed, or closing it would remove whatever file has its name by then. */
async function listenAt(socketFile: string, accept: (connection: Socket) => void, log: Log): Promise<Listener> {
  const newFile = `${socketFile}.new`;
  rmSync(newFile, { force: true });
  const address = shortAddress(newFile);
  const server = createServer(accept);
  server.maxConnections = maxConnections;
  const close = (): void => {
    server.close();
    address.release();
  };
  try {
    await once(server.listen(address.path), "listening");
    server.on("error", (error) => log.warn({ error: error.message }, "could not accept a client"));
    chmodSync(newFile, 0o600);
    const fileId = fileIdOf(newFile);
    renameSync(newFile, socketFile);
    return { fileId, close };
  } catch (error) {
    close();
    throw error;
  }
}

function onRequest(connection: Socket, listener: (line: string) => void): void {
  let received = "";
  const read = (chunk: string): void => {
    received += chunk;
    if (received.length > maxRequestChars) {
      refuse(connection, new Refusal(`The request is over ${maxRequestChars} characters.`));
      connection.off("data", read);
    } else if (chunk.includes("\n")) {
      connection.setTimeout(0).off("data", read);
      listener(received.slice(0, received.indexOf("\n")));
    }
  };
  connection.setEncoding("utf8").setTimeout(patienceMs).on("data", read);
}

async function answer(connection: Socket, line: string, operations: Operations, log: Log): Promise<void> {
  try {
    const { method, params } = parseRequest(line);
    if (method === "watch") return sendUpdates(connection, operations);
    const result = await (operations[method] as (params: unknown) => Promise<unknown>).call(operations, params);
    send(connection, { type: "result", result });
    if (method !== "stop") connection.setTimeout(patienceMs).end();
  } catch (error) {
    if (!(error instanceof Refusal)) log.error({ err: error }, "a request failed");
    refuse(connection, error);
  }
}

function sendUpdates(connection: Socket, operations: Operations): void {
  // The first updates carry the whole live state and may be large, so they do not count towards the backlog's limit.
  let allowedChars = Number.POSITIVE_INFINITY;
  const stopWatching = operations.watch((update) => {
    if (connection.writableLength > allowedChars) connection.destroy();
    else send(connection, { type: "update", update });
  });
  allowedChars = connection.writableLength + maxBacklogChars;
  connection.on("close", stopWatching);
}

function refuse(connection: Socket, error: unknown): void {
  send(connection, { type: "error", message: messageOf(error), refusal: error instanceof Refusal });
  connection.setTimeout(patienceMs).end();
}

function send(connection: Socket, message: EngineMessage): void {
  if (connection.writable) connection.write(lineOf(message));
}
