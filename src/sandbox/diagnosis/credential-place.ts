import { type Contestant, isVendorCli } from "../../contract/contestant.js";
import type { CredentialPlace } from "../../contract/doctor.js";
import type { Environment } from "../agent-runner.js";
import { secretsAmong } from "../redaction/roster-secrets.js";
import { vendors } from "../vendors/registry.js";
import { findCredential } from "../vendors/shared/logins/find-credential.js";

/** Whether a contestant's agent could read its own credential, and why. */
export function credentialPlaceOf(contestant: Contestant, hideKeys: boolean, env: Environment): CredentialPlace {
  const { cli, env: names } = contestant;
  const inSandbox = (what: string, why: string): CredentialPlace => ({
    place: "sandbox",
    words: `Its ${what} is inside the sandbox, ${why}.`,
  });
  const none = { place: null, words: "It has no credential." };
  if (!isVendorCli(cli)) {
    const secret = names.find((name) => secretsAmong({ [name]: env[name] ?? "" }).some(Boolean));
    return secret ? inSandbox(secret, "since only a vendor's CLI can use the gateway") : none;
  }
  const { api } = vendors[cli];
  const apiKey = Object.keys(api?.keyHeaders ?? {}).find((name) => names.includes(name) && env[name]?.trim());
  if (apiKey && hideKeys) return { place: "engine", words: `Its ${apiKey} stays in the engine, outside the sandbox.` };
  if (apiKey) return inSandbox(apiKey, "since only a private network with hide_keys keeps it out");
  const credential = findCredential(cli, names, env);
  if (!credential) return none;
  const why = api ? "since only an API key can stay in the engine" : `since ${cli} cannot use the gateway`;
  return inSandbox(credential.kind === "key" ? credential.variable : "login", why);
}
