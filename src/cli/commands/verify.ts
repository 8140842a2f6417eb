import type { Verification } from "../../engine/host/offline.js";
import { type VerifyOptions, verify } from "../../engine/host/offline.js";
import { cleanLine } from "../../text/clean.js";
import { formatCount } from "../../text/format.js";
import type { Context } from "../context.js";
import { paragraphs } from "../describe/layout.js";
import { fetchProgress } from "../fetch-progress.js";
import { report } from "../output.js";

type Flags = Pick<VerifyOptions, "sha256" | "requireStamps" | "since" | "extends" | "venue"> & { root?: string[] };

export async function verifyPath(context: Context, target: string, { root, ...flags }: Flags): Promise<void> {
  const verification = await verify(target, { ...flags, roots: root, env: context.env, onProgress: fetchProgress() });
  report(context, verification, describeVerification);
  if (!verification.ok) process.exitCode = 1;
}

function describeVerification({
  ok,
  kind,
  forecasts,
  checked,
  takenOnTrust,
  since,
  discrepancies,
  stale,
  head,
}: Verification): string {
  const subject = kind === "export" ? "export" : "sealed file";
  const failure =
    stale.length > 0
      ? "NO VERDICT: the site may be cached, or in mid-deploy. Try again later, or check a clone of it."
      : `FAILED: the ${subject} does not hold.`;
  return paragraphs(
    list("Checked", checked),
    list("Taken on trust", takenOnTrust),
    list("Since the export", since),
    list("Discrepancies", discrepancies),
    list("Older than the other files, and from a cache that could not be bypassed", stale),
    head !== null && `The ledger's head is line ${head.seq}, with SHA-256 ${head.sha256}.`,
    ok ? `OK: the ${subject} holds, with ${formatCount(forecasts, "forecast")}.` : failure,
  );
}

function list(title: string, items: string[]): string | false {
  return items.length > 0 && [title, ...items.map((item) => `  ${cleanLine(item)}`)].join("\n");
}
