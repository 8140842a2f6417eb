import type { Log } from "../../src/engine/base/log.js";

const ignore = () => {};

export const silentLog: Log = { info: ignore, warn: ignore, error: ignore };
