import { createSocket, type RemoteInfo } from "node:dgram";
import { once } from "node:events";
import { secondMs } from "../../contract/units.js";
import { bounds } from "../bounds.js";
import { rateLimit } from "../rate-limit.js";
import { waitAtMost, withTimeLimit } from "../time-limit.js";
import { familyOf } from "./addresses.js";

const headerBytes = 12;
/** A program waits this long itself. */
const waitForReplyMs = 5 * secondMs;
/** The next server is asked after this long, and a late reply of the one before still counts. */
const nextServerMs = 1.5 * secondMs;
/** SERVFAIL, NOTIMP and REFUSED, after which a program would ask the next server. */
const failureCodes = [2, 4, 5];

/**
 * Asks the host's name servers on behalf of one run. pasta could, but where AppArmor confines it, it may not read the
 * file that names them.
 */
export class DnsRelay {
  /** Called for a query that is dropped, because the run has passed its bound. */
  onFlood = (): void => {};
  readonly #socket = createSocket("udp4");
  readonly #closer = new AbortController();
  readonly #isWithinRate = rateLimit(bounds.lookupsPerSecond);
  #openQueries = 0;

  constructor(private readonly servers: string[]) {
    this.#socket.on("message", (query, from) => void this.#answer(query, from));
  }

  /** Gives its port on the host's loopback. */
  async listen(): Promise<number> {
    await once(this.#socket.bind(0, "127.0.0.1"), "listening");
    // A reply that cannot be sent is like one that was lost.
    return this.#socket.on("error", () => {}).address().port;
  }

  close(): void {
    if (!this.#closer.signal.aborted) this.#socket.close();
    this.#closer.abort();
  }

  async #answer(query: Buffer, from: RemoteInfo): Promise<void> {
    if (!this.#isWithinRate() || this.#openQueries >= bounds.lookupsAtOnce) return this.onFlood();
    if (query.length < headerBytes) return;
    this.#openQueries++;
    const reply = (await askInTurn(this.servers, query, this.#closer.signal)) ?? serverFailure(query);
    this.#openQueries--;
    if (!this.#closer.signal.aborted) this.#socket.send(reply, from.port, from.address);
  }
}

/** The first answer, else a server's failure, else null. */
export function askInTurn(servers: string[], query: Buffer, signal: AbortSignal): Promise<Buffer | null> {
  return withTimeLimit(waitForReplyMs, signal, async (limited, abort) => {
    const asked: Promise<Buffer>[] = [];
    let failure: Buffer | null = null;
    const answerOf = (reply: Buffer): Buffer => {
      if (!failureCodes.includes((reply[3] ?? 0) & 0xf)) return reply;
      failure = reply;
      throw new Error("The name server gave no answer.");
    };
    for (const server of servers) {
      asked.push(ask(server, query, limited).then(answerOf));
      if (await waitAtMost(nextServerMs, Promise.any(asked)).catch(() => null)) break;
    }
    return Promise.any(asked)
      .catch(() => failure)
      .finally(abort);
  });
}

async function ask(server: string, query: Buffer, signal: AbortSignal): Promise<Buffer> {
  const socket = createSocket(`udp${familyOf(server)}`).on("error", () => {});
  try {
    socket.connect(53, server);
    await once(socket, "connect", { signal });
    socket.send(query);
    return (await once(socket, "message", { signal }))[0];
  } finally {
    socket.close();
  }
}

/** The query, marked as a reply with the code SERVFAIL, so that the program need not wait. */
function serverFailure(query: Buffer): Buffer {
  const reply = Buffer.from(query);
  reply.writeUInt16BE(0x8182, 2);
  return reply;
}
