import { accessSync } from "node:fs";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { minuteMs } from "../../../contract/units.js";
import type { Drawing } from "../../../site/cards/drawing.js";
import { packagePath } from "../../base/installation.js";
import type { CardReply, CardRequest } from "./card-thread.js";

let thread: Worker | undefined;

/** satori and resvg are asynchronous and an export is not, so it waits for their thread. The first card starts that. */
export function drawCard(drawing: Drawing): Buffer {
  thread ??= startThread();
  const { port1: replies, port2: inbox } = new MessageChannel();
  const request: CardRequest = { drawing, replies, isDone: new Int32Array(new SharedArrayBuffer(4)) };
  thread.postMessage(request, [replies]);
  Atomics.wait(request.isDone, 0, 0, minuteMs);
  const reply: CardReply = receiveMessageOnPort(inbox)?.message ?? { error: "its thread did not answer" };
  inbox.close();
  if ("png" in reply) return Buffer.from(reply.png);
  throw new Error(reply.error);
}

function startThread(): Worker {
  // A thread that cannot start could not say so while this one waits.
  const file = packagePath("dist/card-thread.cjs");
  accessSync(file);
  const started = new Worker(file, { execArgv: [] }).on("error", () => {
    thread = undefined;
  });
  started.unref();
  return started;
}
