import type { Catalogue, UsageLimit } from "../../../contract/agent.js";
import { messageOf } from "../../../contract/failure.js";
import { secondMs } from "../../../contract/units.js";
import { PlainReader } from "../../plain-reader.js";
import { vendors } from "../registry.js";
import type { CatalogueQuery, CliQuery } from "../vendor.js";
import { findCredential } from "./logins/find-credential.js";
import { type CliSite, prepareCli } from "./prepare-cli.js";
import { isSameModel } from "./streams/same-model.js";

const catalogueLimitMs = 20 * secondMs;
/** A catalogue can hold each model's whole system prompt, and so be longer than an answer may be. */
const maxCatalogueChars = 16_000_000;

/** Has the CLI list its models, in the sandbox and with the credential that a run would have. */
export async function askCatalogue(site: CliSite, query: CatalogueQuery, signal: AbortSignal): Promise<Catalogue> {
  const { cli, model } = site.contestant;
  try {
    const lines = await linesOf(site, query, signal);
    const models = query.read(lines);
    const [strongest] = models;
    if (!strongest) return { ok: false, reason: `${cli} gave no list of models that Pitboss can read.` };
    const configured = models.find(({ id }) => isSameModel(model, id, vendors[cli].modelSpelling)) ?? null;
    return { ok: true, strongest, configured };
  } catch (error) {
    return { ok: false, reason: messageOf(error) };
  }
}

/** Empty if the CLI does not say, since a limit is only ever shown. */
export function askLimits(site: CliSite, query: CliQuery<UsageLimit[]>, signal: AbortSignal): Promise<UsageLimit[]> {
  return linesOf(site, query, signal).then(query.read, () => []);
}

async function linesOf(site: CliSite, query: CliQuery<unknown>, signal: AbortSignal): Promise<string[]> {
  const { cli, env: allowedVariables } = site.contestant;
  const { program, release } = await prepareCli(site, query.invoke, { allowanceMs: catalogueLimitMs, signal });
  try {
    if (query.needsCredential && !findCredential(cli, allowedVariables, site.env)) {
      throw new Error(`${cli} lists its models only when it is signed in.`);
    }
    const printFile = query.savedFile ? ["/bin/sh", "-c", '"$@" >&2 && cat "$HOME/$0"', query.savedFile] : [];
    const reader = new LineKeeper();
    const parts = { ...program, argv: [...printFile, ...program.argv] };
    const { exitCode } = await site.sandbox.capture(parts, signal, { limitMs: catalogueLimitMs, reader });
    if (exitCode === null) throw new Error(`${cli} did not list its models within ${catalogueLimitMs / secondMs} s.`);
    return reader.lines;
  } finally {
    release();
  }
}

class LineKeeper extends PlainReader {
  readonly lines: string[] = [];
  #chars = 0;

  override stdout(line: string): [] {
    this.#chars += line.length + 1;
    if (this.#chars <= maxCatalogueChars) this.lines.push(line);
    return [];
  }
}
