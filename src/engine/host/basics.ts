// What the commands use of the engine to name a home and this installation. It loads quickly.
export type { Environment } from "../base/environment.js";
export { type Home, homeAt } from "../base/home.js";
export { version } from "../base/installation.js";
