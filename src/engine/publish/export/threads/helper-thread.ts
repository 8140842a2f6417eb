// An export is synchronous, so it blocks while it waits for a thread's reply. Each thread is a program of its own in dist.
import { accessSync } from "node:fs";
import { MessageChannel, type MessagePort, parentPort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { messageOf } from "../../../../contract/failure.js";
import { packagePath } from "../../../base/installation.js";

interface Envelope<Request> {
  request: Request;
  replies: MessagePort;
  /** Becomes 1 once the reply has been sent. */
  isDone: Int32Array;
}

type Outcome<Reply> = { reply: Reply } | { error: string };

export class HelperThread<Request, Reply> {
  #worker: Worker | undefined;

  constructor(
    private readonly program: string,
    private readonly limitMs: number,
  ) {}

  /** Returns at once. The function that it gives waits for the reply, and throws whatever went wrong. */
  ask(request: Request): () => Reply {
    const { port1: replies, port2: inbox } = new MessageChannel();
    const envelope: Envelope<Request> = { request, replies, isDone: new Int32Array(new SharedArrayBuffer(4)) };
    let failure: Outcome<Reply> | undefined;
    try {
      this.#started().postMessage(envelope, [replies]);
    } catch (error) {
      failure = { error: messageOf(error) };
    }
    return () => {
      if (!failure) Atomics.wait(envelope.isDone, 0, 0, this.limitMs);
      const outcome: Outcome<Reply> = failure ??
        receiveMessageOnPort(inbox)?.message ?? { error: "its thread did not answer" };
      inbox.close();
      if ("error" in outcome) throw new Error(outcome.error);
      return outcome.reply;
    };
  }

  #started(): Worker {
    if (this.#worker) return this.#worker;
    // A thread whose program is missing could not say so while this one waits.
    const file = packagePath(`dist/${this.program}.cjs`);
    accessSync(file);
    this.#worker = new Worker(file, { execArgv: [] }).on("error", () => {
      this.#worker = undefined;
    });
    this.#worker.unref();
    return this.#worker;
  }
}

/** The other side of `HelperThread`. */
export function answerRequests<Request, Reply>(answer: (request: Request) => Promise<Reply>): void {
  parentPort?.on("message", async ({ request, replies, isDone }: Envelope<Request>) => {
    const outcome: Outcome<Reply> = await answer(request).then(
      (reply) => ({ reply }),
      (error) => ({ error: messageOf(error) }),
    );
    replies.postMessage(outcome);
    Atomics.store(isDone, 0, 1);
    Atomics.notify(isDone, 0);
  });
}
