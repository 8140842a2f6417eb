// The thread that draws cards. It is a program of its own, so that nothing else loads its libraries.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import type { ReactElement } from "react";
import satori, { type Font } from "satori";
import { cardSize, type Drawing } from "../../../../site/cards/drawing.js";
import { answerRequests } from "./helper-thread.js";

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

answerRequests(pngOf);
