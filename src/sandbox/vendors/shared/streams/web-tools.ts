import { type Failure, failureOf } from "../../../../contract/failure.js";

const summary = "The CLI started without its web tools";

export function webToolsFailure(missingTools: string[]): Failure {
  return failureOf(`${summary}: it does not list ${missingTools.join(" or ")}.`, "sandbox");
}

/** Null for any other failure. */
export function webToolsRemedy({ detail }: Failure): string | null {
  return detail.startsWith(summary)
    ? "A CLI drops them if the account's policy forbids them, or if it cannot fetch that policy. Check the account's settings, any proxy, and the variables named in env."
    : null;
}
