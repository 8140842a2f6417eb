import type { Command } from "commander";
import { type Context, contextOf } from "./context.js";

/** A command's function. After the context come the command's arguments in order, then its options. */
type Handler = (context: Context, ...argumentsAndOptions: never[]) => Promise<void>;
type Action = (this: Command, ...argumentsAndOptions: unknown[]) => Promise<void>;

/** Makes commander's actions out of a module's exports. The module loads only when its command runs, which keeps `status` quick. */
export function lazy<Name extends string>(load: () => Promise<Record<Name, Handler>>): (name: Name) => Action {
  return (name) =>
    async function (...argumentsAndOptions) {
      const handler = (await load())[name];
      await handler(contextOf(this.optsWithGlobals(), process.env), ...(argumentsAndOptions as never[]));
    };
}
