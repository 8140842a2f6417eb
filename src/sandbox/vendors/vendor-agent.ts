import type { Agent, AgentCheck, Catalogue, Check, GatedRun, Launch } from "../../contract/agent.js";
import { failureOf, InfrastructureError } from "../../contract/failure.js";
import type { Environment } from "../agent-runner.js";
import { diagnose } from "../diagnosis/diagnose.js";
import type { Sandbox } from "../sandbox.js";
import { vendors } from "./registry.js";
import { askCatalogue, askLimits } from "./shared/ask-catalogue.js";
import { type CliSite, givenTo, prepareCli } from "./shared/prepare-cli.js";
import { jsonReader } from "./shared/streams/json-reader.js";
import { isSameModel } from "./shared/streams/same-model.js";
import { trialTurn } from "./shared/trial-turn.js";
import type { VendorContestant } from "./vendor.js";

/** A contestant that plays through its vendor's own CLI. */
export function vendorAgent(contestant: VendorContestant, sandbox: Sandbox, env: Environment): Agent {
  const site = { contestant, sandbox, env };
  const { catalogue: query, limits } = vendors[contestant.cli];
  const launch = (details: Launch): Promise<GatedRun> =>
    launchCli(site, details).catch((error) => {
      const { cause, detail, resetsAtMs } = failureOf(error, "sandbox");
      throw new InfrastructureError(cause, detail, resetsAtMs);
    });
  return {
    launch,
    trialTurn: (signal) => trialTurn({ ...site, launch, allowanceMs: 0, signal }),
    // The check reports a base URL for which no gateway can be planned.
    diagnose: (signal) => diagnoseSite(site, signal).catch(() => null),
    async check(allowanceMs, signal): Promise<AgentCheck> {
      const trial = await trialTurn({ ...site, launch, allowanceMs, signal });
      const isSubscribed = !vendors[contestant.cli].keyVariables.some((name) => sandbox.variablesOf(contestant)[name]);
      return limits && isSubscribed && trial.check.ok
        ? { ...trial, limits: await askLimits(site, limits, signal) }
        : trial;
    },
    ...(query && { catalogue: (signal): Promise<Catalogue> => askCatalogue(site, query, signal) }),
  };
}

async function diagnoseSite(site: CliSite, signal: AbortSignal): Promise<Check | null> {
  return diagnose(site.contestant, givenTo(site).variables, site.sandbox, signal);
}

async function launchCli(site: CliSite, launch: Launch): Promise<GatedRun> {
  const { cli, model, reasoning } = site.contestant;
  const vendor = vendors[cli];
  const isRequestedModel = (reported: string): boolean => isSameModel(model, reported, vendor.modelSpelling);
  const { program, cliVersion, release } = await prepareCli(
    site,
    (variables) => vendor.invoke({ model, reasoning, prompt: launch.prompt, variables }),
    launch,
  );
  try {
    const { onProgress } = launch;
    const reader = jsonReader(vendor.parser, { isRequestedModel, cliVersion, nowMs: monotonicClock(), onProgress });
    const run = await site.sandbox.launch({ ...program, privateOutput: true, reader }, launch);
    return { ...run, ending: run.ending.finally(release) };
  } catch (error) {
    release();
    throw error;
  }
}

/** The time of day, advanced by the monotonic clock. Blame depends on durations, which a clock jump must not change. */
function monotonicClock(): () => number {
  const originMs = Date.now() - performance.now();
  return () => Math.round(originMs + performance.now());
}
