import type { Status } from "../../contract/status.js";

export function unconfinedWarning({ unconfined }: Status): string | null {
  return unconfined
    ? "UNCONFINED: bubblewrap cannot run here, so the built-in baselines play without a sandbox."
    : null;
}
