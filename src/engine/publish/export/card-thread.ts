// The thread that draws cards. It is a program of its own, so that nothing else loads its libraries.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type MessagePort, parentPort } from "node:worker_threads";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import type { ReactElement } from "react";
import satori, { type Font } from "satori";
import { messageOf } from "../../../contract/failure.js";
import { cardSize, type Drawing } from "../../../site/cards/drawing.js";

export interface CardRequest {
  drawing: Drawing;
  replies: MessagePort;
  /** Becomes 1 once the reply has been sent. */
  isDone: Int32Array;
}

export type CardReply = { png: Uint8Array } | { error: string };

let loaded: Promise<Font[]> | undefined;

async function load(): Promise<Font[]> {
  const bytesOf = (file: string): Buffer => readFileSync(createRequire(import.meta.url).resolve(file));
  await initWasm(bytesOf("@resvg/resvg-wasm/index_bg.wasm"));
  // Each subset needs a name of its own, or satori would look in the first alone.
  return ["latin", "latin-ext", "vietnamese", "greek", "cyrillic"].flatMap((name) =>
    ([400, 700] as const).map((weight): Font => {
      return { name, weight, data: bytesOf(`@fontsource/inter/files/inter-${name}-${weight}-normal.woff`) };
    }),
  );
}

async function pngOf(drawing: Drawing): Promise<Uint8Array> {
  loaded ??= load();
  const drawer = new Resvg(await satori(drawing as ReactElement, { ...cardSize, fonts: await loaded }));
  const image = drawer.render();
  const png = image.asPng();
  // Nothing collects WebAssembly's memory.
  image.free();
  drawer.free();
  return png;
}

parentPort?.on("message", async ({ drawing, replies, isDone }: CardRequest) => {
  const reply: CardReply = await pngOf(drawing).then(
    (png) => ({ png }),
    (error) => ({ error: messageOf(error) }),
  );
  replies.postMessage(reply);
  Atomics.store(isDone, 0, 1);
  Atomics.notify(isDone, 0);
});
