import type { Failure } from "../../../contract/failure.js";
import { isoOf } from "../../../contract/units.js";
import type { Environment } from "../../agent-runner.js";
import { remedyFor } from "../../bubblewrap/remedies.js";
import { vendors } from "../registry.js";
import type { VendorContestant } from "../vendor.js";
import { findVendorCli } from "./install/find-cli.js";
import { findCredential, signInAdvice } from "./logins/find-credential.js";
import { webToolsRemedy } from "./streams/web-tools.js";

/** What the operator can do about a contestant's failed check. */
export function remedyOf(failure: Failure, contestant: VendorContestant, env: Environment): string {
  const { cli, key, model } = contestant;
  const waitUntil = failure.resetsAtMs === null ? null : `Wait until ${isoOf(failure.resetsAtMs)}`;
  switch (failure.cause) {
    case "login":
      return waitUntil ? `${waitUntil} for it to be renewed. ${signInAdvice(cli)}` : loginRemedy(contestant, env);
    case "usage-limit":
      return `${waitUntil ?? "Wait for the limit to lift"}, or add credit or a larger plan to the ${cli} account.`;
    case "model":
      return `Check that this account may use ${model}, or change model or reasoning under [contestants.${key}].`;
    case "vendor-outage":
      return `Check this machine's network and the vendor's status page. A proxy's variables must be named in env under [contestants.${key}].`;
    case "sandbox":
      return webToolsRemedy(failure) ?? remedyFor(failure.detail) ?? installRemedy(contestant, env);
    default:
      return "Run `pitboss doctor` again.";
  }
}

function loginRemedy({ cli, key, env: allowedVariables }: VendorContestant, env: Environment): string {
  const credential = findCredential(cli, allowedVariables, env);
  if (credential?.kind === "key") return `Put a valid ${credential.variable} in secrets.env.`;
  const keptOut = vendors[cli].keyVariables.find((name) => env[name]);
  const hint = keptOut ? ` ${keptOut} is set, but env under [contestants.${key}] does not name it.` : "";
  return signInAdvice(cli) + hint;
}

function installRemedy({ cli, key, executable }: VendorContestant, env: Environment): string {
  const installCommand = vendors[cli].install.command;
  const setting = `executable under [contestants.${key}]`;
  const found = findVendorCli(cli, executable, env);
  return found
    ? `Update ${found} (${installCommand}). If it is a wrapper script, point ${setting} at the real program.`
    : `Install it (${installCommand}), or give its path as ${setting}.`;
}
