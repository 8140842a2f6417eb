import type { Check } from "../../../contract/agent.js";
import { passedCheck } from "../../../contract/agent.js";
import type { DoctorCheck } from "../../../contract/doctor.js";
import type { Config, Settings } from "../../config/config.js";
import { noHistoryWords } from "../../venues/history.js";

/** A home plays without these settings, so each that is missing is a check that passes, with advice. */
export function missingSafeguards({ timestamps, budget, alerts, publish }: Config): DoctorCheck[] {
  const hasPages = publish.dir !== null && publish.pages;
  const advice = {
    timestamps:
      timestamps.length === 0 && "Nothing shows that a forecast came before its result. Add [timestamps.digicert].",
    budget:
      (budget.dailyUsd ?? budget.monthlyUsd) === null &&
      "Nothing caps the spending. Set daily_usd or monthly_usd under [budget].",
    alerts: !alerts.command && "Nobody is told of an incident. Set command under [alerts].",
    "publish.site":
      hasPages &&
      !publish.site &&
      "Shared links have no picture, and the verify page must ask readers for the site's address. Set site under [publish].",
    "publish.source":
      hasPages &&
      !publish.source &&
      "Readers cannot get Pitboss to check the site. Set source under [publish] to its git repository.",
  };
  return Object.entries(advice).flatMap(([name, words]) =>
    words ? { ...passedCheck(name, "It is off."), advice: words } : [],
  );
}

export function variablesAdvice(key: string, { config, env, secretNames }: Settings): string | null {
  const named = config.contestants.find((contestant) => contestant.key === key)?.env ?? [];
  const inherited = named.filter((name) => env[name] && !secretNames.includes(name));
  if (inherited.length === 0) return null;
  return `It takes ${inherited.join(", ")} from this login's environment, which a service does not get. Keys belong in secrets.env, and plain settings in the unit.`;
}

export function venueAdvice({ detail }: Check, { venue }: Config): string | null {
  const advice = [
    detail.includes(noHistoryWords) &&
      "`bench history` fails for every agent. If that lasts, look for a newer Pitboss.",
    venue.orders === "live" &&
      'The exchange shows live bets to anyone, so an agent can read its rivals\' picks during a round. orders = "paper" keeps them secret.',
  ];
  return advice.filter(Boolean).join(" ") || null;
}
