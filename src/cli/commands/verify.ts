import type { Verification } from "../../engine/verify/verification.js";
import { verify } from "../../engine/verify/verify.js";
import { cleanLine } from "../../text/clean.js";
import { formatCount } from "../../text/format.js";
import type { Context } from "../context.js";
import { paragraphs } from "../describe/layout.js";
import { report } from "../output.js";

export async function verifyPath(context: Context, path: string, { sha256 }: { sha256?: string }): Promise<void> {
  const verification = verify(path, { sha256: sha256 ?? null });
  report(context, verification, describeVerification);
  if (!verification.ok) process.exitCode = 1;
}

function describeVerification({ ok, kind, forecasts, checked, takenOnTrust, discrepancies }: Verification): string {
  const subject = kind === "export" ? "export" : "sealed file";
  return paragraphs(
    list("Checked", checked),
    list("Taken on trust", takenOnTrust),
    list("Discrepancies", discrepancies),
    ok
      ? `OK: the ${subject} holds, with ${formatCount(forecasts, "forecast")}.`
      : `FAILED: the ${subject} does not hold.`,
  );
}

function list(title: string, items: string[]): string | false {
  return items.length > 0 && [title, ...items.map((item) => `  ${cleanLine(item)}`)].join("\n");
}
