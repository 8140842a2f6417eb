import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { type Check, failedCheck } from "../../../contract/agent.js";
import type { DoctorCheck } from "../../../contract/doctor.js";
import { failureOf } from "../../../contract/failure.js";
import { unlistedWords } from "../../../text/runs.js";
import type { Home } from "../../base/home.js";
import type { AuthorityConfig, Settings } from "../../config/config.js";
import { loadSettings } from "../../config/load-settings.js";
import { deadAgentSubject } from "../../play/health/dead-agents.js";
import { runChecks, spendingOfChecks } from "../../play/health/run-checks.js";
import { noticeAlert } from "../../play/outbox/alerts.js";
import { commandDestinations } from "../../play/outbox/command-destinations.js";
import { refuseAnotherVenue } from "../../play/setup/adopt-config.js";
import { checkStore } from "../../store/check-store.js";
import { refuseLostStore, storeLossOf } from "../../store/lost-store.js";
import { withPeekAtStore } from "../../store/peek.js";
import { venueFor } from "../../venues/open-venue.js";
import { openAuthority } from "../../verify/timestamps/open-authority.js";
import { recordSpending } from "../record-spending.js";
import type { HomeOptions } from "../start/engine.js";
import { standaloneRunner } from "../start/home-runner.js";
import { missingSafeguards, variablesAdvice, venueAdvice } from "./advice.js";
import { modelAdvice } from "./best-models.js";
import { settingsToExamine } from "./doctor-settings.js";
import { askEngine, awaitStartingService, withEngineView } from "./engine-view.js";
import { probeFolder } from "./probe-folder.js";
import { checkProcess } from "./process-checks.js";
import { longestRunMs, viewOf, withCredential } from "./process-view.js";
import { ifReadable, trying } from "./trying.js";
import { upkeepChecks } from "./upkeep-checks.js";

const never = new AbortController().signal;

const sharedNetwork =
  "Agents share this host's network, so they can reach its loopback, the LAN, a cloud's metadata service and each other. To close that, remove network = \"shared\" from [sandbox], and install the package passt.";

/** The engine's self-check, and checks of publishing, stamps, alerts and the whole store. It can run beside an engine. */
export async function examine(options: HomeOptions): Promise<DoctorCheck[]> {
  const { home } = options;
  await awaitStartingService(home);
  const settings = settingsToExamine(options);
  const { config } = settings;
  const venue = venueFor(settings, Date.now);
  const runner = standaloneRunner(settings, home);
  const results = await runChecks({ config, venue, runner }, longestRunMs(config), never);
  await recordSpending(home, spendingOfChecks(results, config));
  const checks = await Promise.all(
    results.map(async ({ check, unlistedRequests }): Promise<DoctorCheck> => {
      const contestant = config.contestants.find(({ key }) => key === check.name);
      if (check.name === "sandbox" && config.sandbox.network !== "private") return { ...check, advice: sharedNetwork };
      if (check.name === "venue") return { ...check, advice: venueAdvice(check, config) };
      if (!contestant) return check;
      const agent = runner.agent(contestant);
      const finding =
        (await agent.diagnose?.(never)) ?? (check.ok ? deadAgentCheck(home, contestant.key) : null) ?? check;
      // A CLI that cannot start has nothing to add.
      const betterModel = finding.cause === "sandbox" ? null : await modelAdvice(contestant, agent, never);
      return {
        ...finding,
        advice: [unlistedRequests && unlistedWords(unlistedRequests), betterModel].filter(Boolean).join(" ") || null,
      };
    }),
  );

  const untried = {
    cause: "sandbox",
    detail: "It was not tried, because the sandbox failed.",
    resetsAtMs: null,
  } as const;
  const missing = config.contestants.filter(({ key }) => !checks.some(({ name }) => name === key));
  checks.push(...missing.map(({ key }) => failedCheck(key, untried, "Put the sandbox right first.")));
  const processChecks = await checkProcess(settings, home);
  checks.push(...processChecks);
  checks.push(...(await Promise.all(config.timestamps.map((authority) => checkAuthority(authority, settings)))));
  checks.push(...missingSafeguards(config));
  if (existsSync(home.storeFile)) checks.push(...ifReadable([], () => upkeepChecks(home, config)));
  if (existsSync(home.storeFile) || storeLossOf(home)) checks.push(await checkHomeStore(home, settings));

  const engine = await askEngine(home);
  const login = viewOf([...results.map(({ check }) => check), ...processChecks], settings);
  return checks.map((own) => {
    const check = withEngineView(withCredential(own, settings), login, engine);
    const variables = engine && !check.otherView ? null : variablesAdvice(check.name, settings);
    return { ...check, advice: [check.advice, variables].filter(Boolean).join(" ") || null };
  });
}

function deadAgentCheck(home: Home, key: string): Check | null {
  const incident = ifReadable(undefined, () =>
    withPeekAtStore(home, ({ incidents }) => incidents.openAbout(deadAgentSubject(key))),
  );
  if (!incident) return null;
  const remedy = `Mend it with \`pitboss try ${key}\`, or remove its table. This clears at its next recorded bet or forecast.`;
  return failedCheck(key, failureOf(`${incident.title}: ${incident.evidence}`, "model"), remedy);
}

function checkHomeStore(home: Home, settings: Settings): Promise<Check> {
  const success = "Every page, seal and transcript reads, and the home can be written to.";
  return trying("store", success, "See the runbook.", () => {
    refuseLostStore(home);
    probeFolder(home.dir);
    checkStore(home.storeFile);
    // An engine does not start on a configuration that contradicts the record.
    withPeekAtStore(home, (store) => {
      if (!store.facts.get("rehearsal") && store.ruleBooks.inForce()) refuseAnotherVenue(store, settings.config);
    });
  });
}

function checkAuthority(authority: AuthorityConfig, { env }: Settings): Promise<Check> {
  const name = `timestamps.${authority.key}`;
  const remedy = `Check the url and root of [${name}] and the network, or remove that table. Play does not wait for stamps.`;
  const success = `${authority.url} stamped a test hash, under its root.`;
  return trying(name, success, remedy, () => openAuthority(authority, env)(randomUUID(), never));
}

export function testAlert({ home, env }: HomeOptions): Promise<Check> {
  const { alert } = commandDestinations(loadSettings(home, env), home.dir, async () => {});
  const remedy = "Set [alerts].command to a program that reads one JSON object on stdin and exits 0.";
  return trying("alerts", "The command took a test alert.", remedy, async () => {
    if (!alert) throw new Error("No alert command is configured.");
    const notice = { severity: "info", title: "Test alert", detail: "The operator is testing alerts." } as const;
    await alert({ ...noticeAlert("test", notice, Date.now()), fix: "Nothing is wrong." }, never);
  });
}
