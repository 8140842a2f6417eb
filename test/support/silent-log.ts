import type { Log } from "../../src/engine/core/log.js";

const ignore = () => {};

export const silentLog: Log = { info: ignore, warn: ignore, error: ignore };
