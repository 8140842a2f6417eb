import type { ReactElement } from "react";
import { fromMicros } from "../../contract/units.js";
import { marketLink } from "../../record/documents/links.js";
import { fingerprintOf } from "../../record/encoding/sha256.js";
import { roundTranscriptPath } from "../../record/export-paths.js";
import type { PublicIncident } from "../../record/facts/history.js";
import { isDisclosed, type PublicRound, playersOf } from "../../record/facts/round.js";
import type { Player, PublicEntry } from "../../record/facts/run.js";
import { auditSubjects } from "../../record/ledger/subjects.js";
import { fillPriceOf } from "../../record/stats/betting-table.js";
import { crowdBetOf } from "../../record/stats/crowd-bet.js";
import { resultOf } from "../../record/stats/round-outcome.js";
import type { Removal } from "../../record/transcripts/removals.js";
import { removalsIn } from "../../record/transcripts/removals.js";
import { capitalised, formatCents, formatDuration, formatPercent, formatProfit, listWords } from "../../text/format.js";
import { pricesWords } from "../../text/markets.js";
import { phrases } from "../../text/phrases.js";
import { exitWords } from "../../text/rounds.js";
import { roundCardPathOf } from "../cards/round-cards.js";
import { Baselines, baselineMark, baselineSentences, isBaseline } from "../components/caveats.js";
import { Page } from "../components/frame.js";
import { resultWords } from "../components/market-result.js";
import { commaList, each, htmlPages, Link } from "../components/page.js";
import { AgentLink, Facts, Heading, Neighbours, Notice, Section, WithNote } from "../components/parts.js";
import { PlayIncidents } from "../components/play-incidents.js";
import { endingOf, roundSummaryOf } from "../components/round-summary.js";
import { TranscriptLink } from "../components/transcript-link.js";
import { entrantsOf, type PlayEntrant } from "../data/entrants.js";
import { incidentKeyOf, playIncidentsOf } from "../data/incident-links.js";
import { marketPlaysOf, type SweepRow } from "../data/market-plays.js";
import { operatorStartsOf } from "../data/operator-starts.js";
import { causeWords, exhibitionWords } from "../labels.js";
import { englishWords } from "../language/words.js";
import { voidWords } from "../news/voids.js";
import { questionAnchor, roundPath, sitePaths, sweepPath, webAddressOf } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";

interface RoundProps {
  round: PublicRound;
  /** One for each player. */
  entrants: PlayEntrant[];
  removals: (Removal | null)[];
  isOperators: boolean;
  card: string | null;
  incidents: PublicIncident[];
  sweepRows: SweepRow[];
  olderId: number | null;
  newerId: number | null;
}

export function* roundPages(site: SiteData): Generator<SiteFile> {
  const { record, masthead } = site;
  const { rounds, everyContestant } = record;
  const operatorStarts = operatorStartsOf(record);
  const plays = marketPlaysOf(site);
  const playIncidents = playIncidentsOf(record);
  const removalOf = removalsIn(record);
  for (const [index, round] of rounds.entries()) {
    const [olderId = null, newerId = null] = [rounds[index - 1]?.id, rounds[index + 1]?.id];
    const entrants = entrantsOf(playersOf(round), everyContestant);
    const removals = round.entries.map(({ agent }) => removalOf(roundTranscriptPath(round.id, agent), round.endedAtMs));
    const isOperators = operatorStarts.has(auditSubjects.round(round.id));
    const incidents = playIncidents.ofRound(round.id);
    const links = { sweepRows: plays.sweepRowsOf(round), incidentKeys: incidents.map(incidentKeyOf), olderId, newerId };
    const inputs = {
      fingerprint: fingerprintOf(round),
      entrants,
      isOperators,
      removals,
      card: roundCardPathOf(site, round),
      ...links,
    };
    yield* htmlPages({ path: roundPath(round.id), masthead }, inputs, (props) => (
      <RoundPage {...props} round={round} incidents={incidents} />
    ));
  }
}

function RoundPage(props: RoundProps): ReactElement {
  const { round, sweepRows, incidents, isOperators, olderId, newerId } = props;
  const name = `Round ${round.id}`;
  const summary = outcomeSentence(round);
  const baselines = props.entrants.filter(isBaseline);
  const kind = baselines.length > 0 ? "A betting round" : "A betting round of AI agents,";
  const exhibition = round.state !== "void" && exhibitionWords(round);
  const neighbour = (id: number | null): { to: string; label: string } | null =>
    id === null ? null : { to: roundPath(id), label: `Round ${id}` };
  return (
    <Page
      title={`${name}: ${round.market.question}`}
      description={`${kind} on a question from a prediction market. ${summary} ${baselineSentences(baselines, englishWords)}`.trim()}
      section={sitePaths.rounds}
      card={props.card}
    >
      <Heading
        kind={phrases(`Betting round ${round.id}`, englishWords.moment(round.startedAtMs))}
        title={round.market.question.trim() || name}
      >
        {summary}
      </Heading>
      <Baselines entrants={baselines} />
      {round.void && <Notice>{voidWords(round.void, englishWords)}</Notice>}
      {isOperators && <Notice>The operator started this round, and chose its market and its time.</Notice>}
      {exhibition && <Notice>This is an exhibition round ({exhibition}), so it is in no table.</Notice>}
      <PlayIncidents incidents={incidents} />
      {isDisclosed(round) && <Picks {...props} />}
      <Market round={round} sweepRows={sweepRows} />
      <Neighbours older={neighbour(olderId)} newer={neighbour(newerId)} />
    </Page>
  );
}

function outcomeSentence(round: PublicRound): string {
  const { state, entries } = round;
  const winner = resultOf(round)?.winner ?? null;
  const names = (listed: Player[]): string => listWords(listed.map(({ name }) => name));
  if (state === "void")
    return `This round is void, because of ${causeWords[round.void?.cause ?? "engine"]}. It counts for nobody.`;
  if (state === "running")
    return `This round is being played by ${names(round.withheld)}. Their picks appear when it ends.`;
  if (state === "awaiting_resolution") return "The bets are in, and the result is not yet known.";
  if (winner === null) return "The market split 50/50, so no bet won or lost.";
  const right = entries.filter(({ score }) => score?.won);
  if (right.length === 0) return `The result was ${winner}. No agent had backed it.`;
  return `The result was ${winner}. ${right.length === entries.length ? "Every agent" : names(right)} had backed it.`;
}

function Picks({ round, entrants, removals }: RoundProps): ReactElement {
  return (
    <Section
      title="The picks"
      about="A share pays 1 token if its outcome happens, so a price of 62¢ stands for a 62% chance."
    >
      <ul className="cards picks">
        {each(round.entries, (entry, index) => (
          <PickCard entry={entry} entrant={entrants[index] as PlayEntrant}>
            <TranscriptLink path={roundTranscriptPath(round.id, entry.agent)} removal={removals[index] ?? null} />
          </PickCard>
        ))}
      </ul>
    </Section>
  );
}

function Market({ round, sweepRows }: Pick<RoundProps, "round" | "sweepRows">): ReactElement {
  const { market } = round;
  const stands = round.state !== "void";
  const [crowd, result] = [stands && crowdBetOf(round), resultOf(round)];
  const marketAddress = webAddressOf(marketLink(round));
  const sweeps = commaList(sweepRows, ({ date, position }) => (
    <Link to={sweepPath(date)} anchor={questionAnchor(position)}>
      The sweep of {englishWords.longDate(date)}
    </Link>
  ));
  return (
    <Section title="The market">
      <Facts
        look="list"
        facts={[
          stands && [
            "Result",
            phrases(
              resultWords(englishWords, endingOf(roundSummaryOf(round))),
              result && englishWords.moment(result.resolvedAtMs),
            ),
          ],
          ["Prices at the start", pricesWords(market)],
          crowd && [
            "The crowd’s pick",
            phrases(
              `${crowd.outcome}, the favourite`,
              crowd.score && `profit ${formatProfit(crowd.score.profitMicros)}`,
            ),
          ],
          stands && ["Stake", `${fromMicros(round.stakeMicros)} tokens each`],
          ["Closes", englishWords.moment(market.closesAtMs)],
          ["Category", market.category],
          sweepRows.length > 0 && ["Forecasts", sweeps],
          round.sweptBefore && ["Seen before", "It had been in a sweep, so the rivals’ forecasts were public."],
          marketAddress && [
            "On the exchange",
            <a key="market" href={marketAddress.href} rel="nofollow noreferrer">
              {marketAddress.host}
            </a>,
          ],
        ]}
      />
    </Section>
  );
}

function PickCard({
  entry,
  entrant,
  children,
}: {
  entry: PublicEntry;
  entrant: PlayEntrant;
  children: ReactElement;
}): ReactElement {
  const { agent, name, bet, score } = entry;
  const terms = bet
    ? phrases(
        `at ${formatCents(fillPriceOf(bet))}`,
        `${formatPercent(bet.confidence)} sure`,
        `decided in ${formatDuration(bet.decidedMs)}`,
      )
    : capitalised(exitWords(entry));
  return (
    <li>
      <h3>
        <WithNote note={phrases(entry.reportedModel ?? entry.requestedModel, isBaseline(entrant) && baselineMark)}>
          <AgentLink agent={agent} name={name} color={entrant.color} />
        </WithNote>
      </h3>
      {score && bet && (
        <p className={score.won ? "outcome better" : "outcome"}>
          {score.won === null ? "Split" : score.won ? "✓ Won" : "✗ Lost"}: {formatProfit(score.profitMicros)}
        </p>
      )}
      <p className="pick">
        <WithNote note={terms}>{bet?.outcome ?? "No bet"}</WithNote>
      </p>
      {bet?.quote && <blockquote>“{bet.quote}”</blockquote>}
      {bet?.rationale && <p className="rationale">{bet.rationale}</p>}
      <p className="more">{children}</p>
    </li>
  );
}
