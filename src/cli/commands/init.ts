import type { Finding } from "../../engine/host/doctor/survey.js";
import { initHome } from "../../engine/host/start/init-home.js";
import { modelSourceWords } from "../../text/status.js";
import type { Context } from "../context.js";
import { facts, paragraphs } from "../describe/layout.js";
import { describePlan } from "../describe/money.js";
import { report } from "../output.js";

export async function init(context: Context): Promise<void> {
  const { home } = context;
  const { contestants, authorities, hasPasta, status } = await initHome(context);
  const timestamps = authorities.map(({ key, url }) => ({ key, url }));
  const stampers = authorities.map(({ name, url }) => `${name} (${url})`).join(" and ");
  report(context, { configFile: home.configFile, paused: true, contestants, timestamps, plan: status.plan }, () =>
    paragraphs(
      `Wrote ${home.configFile}. The home is in pre-season and paused, with orders on paper.`,
      facts(contestants.flatMap(describeFinding)),
      !hasPasta && "Agents get private networks, which need pasta. It is not on the PATH: install the package passt.",
      describePlan(status),
      `Timestamps are on: ${stampers} will get a hash of the record after each play. To stop that, remove their [timestamps] tables.`,
      facts([
        [
          "1.",
          "Edit the configuration, and set a budget. Install and sign in to each contestant's CLI, or remove its table.",
        ],
        [
          "2.",
          "`pitboss doctor` tries the sandbox, the venue, the timestamp authorities and one short turn of each CLI.",
        ],
        ["3.", "`pitboss resume`, then `pitboss`, starts play. From then on it spends your quota every day."],
      ]),
    ),
  );
}

function describeFinding(finding: Finding): [string, string][] {
  const { key, cli, path, credential, signInAdvice, model, reasoning, modelSource, whyShipped } = finding;
  const why = path && whyShipped ? ` ${whyShipped}` : "";
  return [
    [key, path ? `CLI found at ${path}` : `CLI not found: install \`${cli}\`, or give its path as \`executable\`.`],
    ["", credential ? `Login found: ${credential}` : `No login. ${signInAdvice}`],
    ["", `Model: ${model}, reasoning ${reasoning} (${modelSourceWords[modelSource]}).${why}`],
  ];
}
