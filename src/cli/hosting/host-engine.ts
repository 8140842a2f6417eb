import { Refusal } from "../../contract/failure.js";
import type { Operations } from "../../contract/operations.js";
import { type ControlSocket, serveSocket } from "../../engine/control/socket-server.js";
import type { Engine, EngineOptions } from "../../engine/engine.js";
import { openEngine } from "../../engine/open.js";
import { note } from "../output.js";
import { onStopSignals } from "./signals.js";

interface HostOptions extends EngineOptions {
  /** What the socket offers, if not the engine's own Operations. */
  serve?(operations: Operations): Operations;
}

/** Holds the home's lock and serves its socket for as long as `work` lasts, or until a second signal. */
export async function hostEngine<Result>(
  options: HostOptions,
  work: (engine: Engine, socket: ControlSocket) => Promise<Result>,
): Promise<Result> {
  const { home, log } = options;
  const engine = await openEngine(options);
  const served = options.serve?.(engine.operations) ?? engine.operations;
  const socket = await serveSocket(home.socketFile, served, log).catch(async (error) => {
    await engine.close();
    throw error;
  });

  let stopListening = (): void => {};
  const cutShort = new Promise<never>((_, reject) => {
    stopListening = onStopSignals({
      stop: () => {
        note("Stopping once live runs have ended. Interrupt again to void them and stop at once.");
        engine.operations.stop().catch(reject);
      },
      insist: () => reject(new Refusal("Stopped at once. Any round that was live is void.")),
    });
  });
  try {
    return await Promise.race([work(engine, socket), cutShort]);
  } finally {
    await socket.close(() => engine.close());
    stopListening();
  }
}
