import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { setImmediate } from "node:timers/promises";
import type { BenchHandler, BenchReply } from "../../contract/agent.js";
import { parseJson } from "../../text/json.js";
import { type Breach, bounds, breaches, type OnBreach } from "../bounds.js";
import { pollFileExhaustions } from "../open-files.js";
import { rateLimit } from "../rate-limit.js";
import { waitAtMost } from "../time-limit.js";

interface BenchServer {
  /** Settles once every request that was sent has reached the handler. It does not wait for the replies. */
  close(): Promise<void>;
}

/** Serves one run's `bench`: a JSON line each way on each connection. */
export async function serveBench(path: string, handler: BenchHandler, onBreach: OnBreach): Promise<BenchServer> {
  const reading = new Map<Socket, Promise<unknown>>();
  const withinRate = rateLimit(bounds.benchRequestsPerSecond);
  let connections = 0;

  const refusal = (breach: Breach): BenchReply => {
    onBreach(breach);
    return { ok: false, error: breaches[breach].note };
  };

  const answer = async (line: Buffer): Promise<BenchReply> => {
    if (line.length > bounds.benchRequestBytes) return refusal("benchSize");
    if (!withinRate()) return refusal("benchRate");
    const request = parseJson(line.toString());
    if (request === undefined) return { ok: false, error: "A request is one line of JSON." };
    if (isDeeperThan(bounds.benchRequestDepth, request)) return refusal("benchDepth");
    return handler(request);
  };

  const server = createServer({ allowHalfOpen: true }, async (socket) => {
    if (++connections > bounds.benchConnections) onBreach("benchTotal");
    // If this connection took the last descriptor, the next one is lost.
    pollFileExhaustions();
    // If the caller hangs up, its request is still carried out and only the reply is lost.
    socket.on("error", () => {});
    const request = firstLine(socket);
    reading.set(socket, request);
    const line = await request;
    reading.delete(socket);
    const text = JSON.stringify(await answer(line));
    socket.setTimeout(bounds.benchSilenceMs).end(`${text}\n`, () => socket.destroy());
  });
  server.maxConnections = bounds.benchConnectionsAtOnce;
  server.on("drop", () => onBreach(++connections > bounds.benchConnections ? "benchTotal" : "benchAtOnce"));
  await once(server.listen(path), "listening");
  // A failed accept must not crash the engine.
  server.on("error", pollFileExhaustions);

  return {
    async close(): Promise<void> {
      // A caller may have died before it was accepted. Two turns of the event loop include a poll for I/O.
      for (let seen = -1; seen < connections && connections <= bounds.benchConnections; ) {
        seen = connections;
        await setImmediate();
        await setImmediate();
      }
      server.close();
      // A process that outlived the sandbox could keep a request unfinished by sending it slowly.
      await waitAtMost(bounds.benchSilenceMs, Promise.all(reading.values()));
      for (const socket of reading.keys()) socket.destroy();
    },
  };
}

/** Reads up to a line break, the end of the input or a time-out, and stops early past the bound on a request. */
function firstLine(socket: Socket): Promise<Buffer> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    const finish = (): void => {
      socket.setTimeout(0).off("data", onData).pause();
      resolve(Buffer.concat(chunks));
    };
    const onData = (chunk: Buffer): void => {
      const end = chunk.indexOf("\n");
      chunks.push(end < 0 ? chunk : chunk.subarray(0, end));
      if (end >= 0 || socket.bytesRead > bounds.benchRequestBytes) finish();
    };
    socket.on("data", onData).once("end", finish).once("close", finish);
    socket.setTimeout(bounds.benchSilenceMs).on("timeout", () => socket.destroy());
  });
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((member) => isDeeperThan(depth - 1, member));
}
