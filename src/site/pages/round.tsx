import type { ReactElement } from "react";
import { secondMs } from "../../contract/units.js";
import { roundTranscriptPath } from "../../record/export-paths.js";
import type { EntryJson, RoundJson } from "../../record/schemas/rounds.js";
import { capitalised, formatCents, formatDuration, formatPercent, formatSigned, listWords } from "../../text/format.js";
import { pricesWords } from "../../text/markets.js";
import { phrases } from "../../text/phrases.js";
import { exitWords } from "../../text/rounds.js";
import { each, htmlPage, Link, Page } from "../components/page.js";
import { AgentLink, Facts, Heading, Neighbours, Notice, Section, WithNote } from "../components/parts.js";
import { roundPath, sitePaths, webAddressOf } from "../paths.js";
import type { Publication } from "../publication.js";
import type { SiteFile } from "../site-file.js";
import { causeWords, exhibitionWords, moment, roundResultWords } from "../words.js";

interface RoundProps {
  round: RoundJson;
  olderId: number | null;
  newerId: number | null;
}

export function* roundPages({ rounds, masthead }: Publication): Generator<SiteFile> {
  for (const [index, round] of rounds.entries()) {
    const [olderId = null, newerId = null] = [rounds[index - 1]?.round_id, rounds[index + 1]?.round_id];
    yield htmlPage({ path: roundPath(round.round_id), masthead }, { round, olderId, newerId }, Round);
  }
}

function Round({ round, olderId, newerId }: RoundProps): ReactElement {
  const name = `Round ${round.round_id}`;
  const summary = summaryOf(round);
  const neighbour = (id: number | null): { to: string; label: string } | null =>
    id === null ? null : { to: roundPath(id), label: `Round ${id}` };
  return (
    <Page title={`${name}: ${round.question}`} description={summary} section={sitePaths.rounds}>
      <Heading
        kind={phrases(`Betting round ${round.round_id}`, moment(round.started_at))}
        title={round.question.trim() || name}
      >
        {summary}
      </Heading>
      {round.void && <Notice>The reason on record: {round.void.reason}</Notice>}
      {round.state !== "void" && <Play round={round} />}
      <Neighbours older={neighbour(olderId)} newer={neighbour(newerId)} />
    </Page>
  );
}

function summaryOf(round: RoundJson): string {
  const { state, entries, winner } = round;
  const names = (listed: EntryJson[]): string => listWords(listed.map(({ name }) => name));
  if (state === "void")
    return `This round is void, because of ${causeWords[round.void?.cause ?? "engine"]}. It counts for nobody.`;
  if (state === "running") return `This round is being played by ${names(entries)}. Their picks appear when it ends.`;
  if (state === "awaiting_resolution") return "The bets are in, and the result is not yet known.";
  if (winner === null) return "The market split 50/50, so no bet won or lost.";
  const right = entries.filter(({ won }) => won);
  if (right.length === 0) return `The result was ${winner}. No agent had backed it.`;
  return `The result was ${winner}. ${right.length === entries.length ? "Every agent" : names(right)} had backed it.`;
}

function Play({ round }: { round: RoundJson }): ReactElement {
  const { outcomes, prices_at_start: prices, crowd } = round;
  const exhibition = exhibitionWords(round);
  const marketAddress = webAddressOf(round.market_link);
  return (
    <>
      {exhibition && <Notice>This is an exhibition round ({exhibition}), so it is in no table.</Notice>}
      {round.state !== "running" && (
        <Section
          title="The picks"
          about="A share pays 1 token if its outcome happens, so a price of 62¢ stands for a 62% chance."
        >
          <ul className="cards picks">
            {each(round.entries, (entry) => (
              <Pick round={round} entry={entry} />
            ))}
          </ul>
        </Section>
      )}
      <Section title="The market">
        <Facts
          look="list"
          facts={[
            ["Result", phrases(roundResultWords(round), round.resolved_at !== null && moment(round.resolved_at))],
            ["Prices at the start", pricesWords({ outcomes, prices })],
            crowd.outcome !== null && [
              "The crowd’s pick",
              phrases(`${crowd.outcome}, the favourite`, crowd.pnl !== null && `profit ${formatSigned(crowd.pnl)}`),
            ],
            ["Stake", `${round.stake} tokens each`],
            ["Closes", moment(Date.parse(round.end_date) / secondMs)],
            ["Category", round.category],
            round.swept_before && ["Seen before", "It had been in a sweep, so the rivals’ forecasts were public."],
            marketAddress && [
              "On the exchange",
              <a key="market" href={marketAddress.href} rel="nofollow noreferrer">
                {marketAddress.host}
              </a>,
            ],
          ]}
        />
      </Section>
    </>
  );
}

function Pick({ round, entry }: { round: RoundJson; entry: EntryJson }): ReactElement {
  const { outcome, avg_price, confidence, decided_s, rationale, quote, won, pnl } = entry;
  const terms = phrases(
    avg_price !== null && `at ${formatCents(avg_price)}`,
    confidence !== null && `${formatPercent(confidence)} sure`,
    decided_s !== null && `decided in ${formatDuration(decided_s * secondMs)}`,
  );
  return (
    <li>
      <h3>
        <WithNote note={entry.model_reported ?? entry.model_requested}>
          <AgentLink {...entry} />
        </WithNote>
      </h3>
      {pnl !== null && outcome !== null && (
        <p className={won ? "outcome better" : "outcome"}>
          {won === null ? "Split" : won ? "✓ Won" : "✗ Lost"}: {formatSigned(pnl)}
        </p>
      )}
      <p className="pick">
        <WithNote note={outcome === null ? capitalised(exitWords({ exitReason: entry.exit_reason })) : terms}>
          {outcome ?? "No bet"}
        </WithNote>
      </p>
      {quote && <blockquote>“{quote}”</blockquote>}
      {rationale && <p className="rationale">{rationale}</p>}
      {entry.transcript !== null && (
        <p className="more">
          <Link to={roundTranscriptPath(round.round_id, entry.agent)}>Transcript</Link>
        </p>
      )}
    </li>
  );
}
