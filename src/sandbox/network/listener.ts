// A socket that listens in a run's own network, and that the engine serves.
import { Server } from "node:net";
import type { Subprocess } from "../ready-line.js";
import { own } from "./addresses.js";

/** Node runs this in the network's namespace, and hands the socket over its channel to the engine. */
export const handOverListener = `
const server = require("net").createServer();
server.listen(443, "${own.gateway}", () => process.send("listener", server, () => process.exit()));`;

/** Settles once the socket arrives. The process that sends it fails the launch if it cannot. */
export function listenerFrom(subprocess: Subprocess): Promise<Server> {
  return new Promise((resolve) => {
    subprocess.on("message", (_, handle) => handle instanceof Server && resolve(handle));
  });
}
