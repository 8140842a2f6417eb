import type { Candidate } from "../../contract/answers.js";
import { type RoundKind, roundKinds } from "../../contract/records.js";
import type { Status } from "../../contract/status.js";
import { amendedWords, duelQueuedWords, vetoEffectWords, vetoWords } from "../../text/actions.js";
import { heads } from "../../text/heads.js";
import { awaitsAmend } from "../../text/rules.js";
import { warn } from "../layout/line.js";
import { layOut, type Paragraph, paragraph } from "../layout/paragraph.js";
import { marketFacts } from "../pages/markets.js";
import { explainWhenLoaded, type Form } from "./dialog.js";

/** Only a regular round is bound by its category's share. */
export function playableKinds({ reasons }: Candidate): RoundKind[] {
  return roundKinds.filter((kind) => reasons.every((reason) => reason === "category-cap" && kind !== "regular"));
}

export function roundForm(market: Candidate): Form {
  const kinds =
    "A summoned round is played on a follower's behalf. It and a high-stakes round are published, but not counted.";
  return {
    title: "Start a round",
    verb: "start it",
    choice: { label: "Kind", options: playableKinds(market) },
    explain: fixedText(...marketFacts(market), paragraph(), paragraph(kinds)),
    async submit(actions, _, kind): Promise<string> {
      const round = await actions.startRound({ market: market.conditionId, kind: kind as RoundKind, wait: false });
      return `Round ${round.id} has started. Press 1 to watch.`;
    },
  };
}

export function vetoForm(market: Candidate, reverse: boolean): Form {
  return {
    title: reverse ? "Lift a veto" : "Veto a market",
    verb: reverse ? "lift it" : "veto it",
    text: { label: "Reason" },
    explain: fixedText(...marketFacts(market), paragraph(), paragraph(vetoEffectWords(market, reverse, "console"))),
    async submit(actions, reason): Promise<string> {
      await actions[reverse ? "unveto" : "veto"]({ market: market.conditionId, reason });
      // The question comes last, since a notice is cut to one row.
      return vetoWords(market, reverse, reverse ? "" : " (u in 5 Markets lifts it)");
    },
  };
}

export const sweepForm: Form = {
  title: "Sweep now",
  verb: "start it",
  explain: fixedText(paragraph("Every contestant forecasts today's markets now, in place of the scheduled sweep.")),
  async submit(actions): Promise<string> {
    const sweep = await actions.startSweep({ wait: false });
    return `The sweep of ${sweep.date} has started. Press 1 to watch.`;
  },
};

export function duelForm({ roster }: Status): Form {
  return {
    title: "Queue a duel",
    verb: "queue it",
    choice: { label: "Contestant", options: roster.map(({ key }) => key) },
    text: { label: heads.oldModel },
    explain: fixedText(
      paragraph("The contestant's model and an older one both forecast the next sweep's markets, and are compared."),
    ),
    async submit(actions, against, agent): Promise<string> {
      return duelQueuedWords(await actions.queueDuel({ agent, against }));
    },
  };
}

export const amendForm: Form = {
  title: "Amend the rules",
  verb: "amend",
  text: { label: "Reason" },
  // Asking for the rules makes the engine read its configuration, as the amendment will.
  explain: (context) =>
    explainWhenLoaded(context.queries.read("rules"), context, ({ pendingAmendments: changes }) => {
      const outcome =
        changes.length > 0
          ? amendmentEffect(changes)
          : "The configuration agrees with the rules in force. To amend them, first change pitboss.toml.";
      return layOut([...changes.map((change) => paragraph(warn(change))), paragraph(outcome)], context.width);
    }),
  async submit(actions, reason): Promise<string> {
    return amendedWords(await actions.amend({ reason }));
  },
};

function amendmentEffect(changes: string[]): string {
  if (!changes.some(awaitsAmend)) return "An amendment adopts none of these.";
  const subject = changes.every(awaitsAmend) ? "These" : "Those that are neither ignored nor awaiting the engine";
  return `${subject} take effect now, and go in the public changelog with your reason.`;
}

function fixedText(...paragraphs: Paragraph[]): Form["explain"] {
  return ({ width }) => ({ lines: layOut(paragraphs, width), ready: true });
}
