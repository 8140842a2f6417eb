import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { Refusal } from "../../../contract/failure.js";
import { minuteMs } from "../../../contract/units.js";
import type { Drawing } from "../../../site/cards/drawing.js";
import { packagePath } from "../../base/installation.js";
import type { CardReply, CardRequest } from "./card-thread.js";

let thread: Worker | undefined;

/** satori and resvg are asynchronous and an export is not, so it waits for their thread. The first card starts that. */
export function drawCard(drawing: Drawing): Buffer {
  thread ??= new Worker(packagePath("dist/card-thread.cjs"), { execArgv: [] });
  thread.unref();
  const { port1: replies, port2: inbox } = new MessageChannel();
  const request: CardRequest = { drawing, replies, isDone: new Int32Array(new SharedArrayBuffer(4)) };
  thread.postMessage(request, [replies]);
  Atomics.wait(request.isDone, 0, 0, minuteMs);
  const reply: CardReply = receiveMessageOnPort(inbox)?.message ?? { error: "its thread did not answer" };
  inbox.close();
  if ("png" in reply) return Buffer.from(reply.png);
  throw new Refusal(`A card could not be drawn: ${reply.error}. Check that Pitboss is installed whole.`);
}
