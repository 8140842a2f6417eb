// The cards of the home page, of each agent and of each pair. A verdict is never cut short: only names are.

import type { ReactElement } from "react";
import { dateOf } from "../../contract/units.js";
import { formatPercent } from "../../text/format.js";
import { earnedByWords } from "../../text/models.js";
import { phrases } from "../../text/phrases.js";
import { formatRank, formatRankRange } from "../../text/standings.js";
import { inkOf } from "../charts/chart-file.js";
import { type GapBar, gapScaleOf } from "../charts/gap-bars.js";
import { palette } from "../charts/palette.js";
import { isBaseline } from "../components/caveats.js";
import { each } from "../components/page.js";
import { crowdBarOf } from "../components/standings-table.js";
import { distinctMatches, type Match, type Standing, type SweepVoids } from "../data/standings.js";
import { counted } from "../labels.js";
import { englishWords as words } from "../language/words.js";
import { crowdMargins, pairMargins } from "../margins.js";
import { agentPath, cardPath, sitePaths } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { crowdSentence, matchVerdict, standingVerdictWords } from "../verdict.js";
import { baselinesNote, type Card, Column, cardFile, Dot, Note, Row, Text } from "./card.js";
import { Bar, Sides, WideBar } from "./card-bar.js";
import { drawable, drawableName } from "./drawable.js";

const mostHomeRows = 4;
/** The widest that a name may be beside others, and on a card of its own. */
const [sharedNameEms, soleNameEms] = [13, 18];

/** What all of these cards say of their date and of the operator's choices. */
interface Basis {
  asOf: string;
  caveat: string;
}

export function* forecastCards(
  site: SiteData,
  standings: Standing[],
  matches: Match[],
  { sweeps, markets, excuses }: SweepVoids,
): Generator<SiteFile> {
  const { metrics, lastScoredMs, updatedAtMs } = site;
  const basis: Basis = {
    asOf: lastScoredMs
      ? `Results up to ${words.longDate(dateOf(lastScoredMs))}`
      : `As of ${words.longDate(dateOf(updatedAtMs))}`,
    caveat: phrases(
      sweeps + markets + excuses > 0 && "The operator voided or excused some play",
      !site.masthead.hasStandardRules && "Not the standard rules",
    ),
  };
  // A round changes only an agent's usage, so without that it redraws none of these.
  const named = (mostEms: number): Standing[] =>
    standings.map((standing) => ({ ...standing, usage: null, contestant: renamed(standing.contestant, mostEms) }));
  const field = named(sharedNameEms);
  const verdict = crowdSentence(metrics, field, words);
  const resolved = metrics.forecast_accuracy.markets_resolved;
  yield cardFile(site, sitePaths.homeCard, { ...basis, field, verdict, resolved }, homeCard);
  for (const standing of named(soleNameEms)) {
    yield cardFile(site, cardPath(agentPath(standing.contestant.key)), { ...basis, standing }, agentCard);
  }
  for (const full of distinctMatches(matches)) {
    const [a, b] = [renamed(full.entrants[0], sharedNameEms), renamed(full.entrants[1], sharedNameEms)];
    const match: Match = { ...full, entrants: [a, b], names: [a.name, b.name] };
    yield cardFile(site, cardPath(match.path), { ...basis, match }, pairCard);
  }
}

function renamed<Named extends { name: string; key: string }>(contestant: Named, mostEms: number): Named {
  return { ...contestant, name: drawableName(contestant.name, contestant.key, mostEms) };
}

function homeCard({
  asOf,
  caveat,
  field,
  verdict,
  resolved,
}: Basis & { field: Standing[]; verdict: string; resolved: number }): Card {
  const scored = field.filter(({ accuracy }) => accuracy?.vsCrowd);
  const shown = scored.slice(0, mostHomeRows);
  const bars = shown.flatMap((standing) => crowdBarOf(standing, words) ?? []);
  const x = gapScaleOf(bars);
  const row = ({ contestant: { name, color }, accuracy }: Standing, place: number): ReactElement => (
    <Row alignItems="center" height={44} borderTop={`1px solid ${palette.rule}`} fontSize={24}>
      <Row width={290} alignItems="center" gap={12}>
        <Dot color={inkOf(color)} sizePx={16} />
        <Text fontSize={name.length > 12 ? 20 : 24} fontWeight={700} whiteSpace="nowrap">
          {name}
        </Text>
      </Row>
      <Bar x={x} bar={bars[place] as GapBar} widthPx={340} heightPx={44} />
      <Row width={132} justifyContent="flex-end" paddingRight={22}>
        <Text>{words.gap(bars[place]?.gap ?? 0)}</Text>
      </Row>
      <Text width={310} fontSize={standingVerdictWords(accuracy).length > 27 ? 16 : 22} color={palette.soft}>
        {standingVerdictWords(accuracy)}
      </Text>
    </Row>
  );
  const more = scored.length > shown.length && `The first ${shown.length} of ${scored.length} agents`;
  return {
    kind: "A daily test of AI forecasts",
    scope: [asOf, resolved > 0 ? counted(resolved, "question") : counted(field.length, "agent")],
    content: (
      <>
        <Text fontSize={shown.length > 0 ? 43 : 68} fontWeight={700} letterSpacing={-1}>
          Can AI agents out-forecast a prediction market?
        </Text>
        <Text fontSize={shown.length === 0 ? 36 : verdict.length > 130 ? 23 : 28} fontWeight={700} color={palette.link}>
          {verdict}
        </Text>
        {shown.length > 0 && (
          <Column>
            <Row marginLeft={290} paddingBottom={4}>
              <Sides sides={["better", "crowd", "worse"]} widthPx={340} fontSize={18} />
            </Row>
            {each(shown, row)}
          </Column>
        )}
        <Note>{phrases(more, baselinesNote(shown.map(({ contestant }) => contestant)), caveat)}</Note>
      </>
    ),
  };
}

function agentCard({ asOf, caveat, standing }: Basis & { standing: Standing }): Card {
  const { contestant, accuracy } = standing;
  const { name, color, modelName, isRetired } = contestant;
  const model = drawable(earnedByWords(accuracy?.models) || modelName, 34, "");
  const bar = crowdBarOf(standing, words);
  const ranks = formatRankRange(accuracy?.rankRange);
  return {
    kind: isBaseline(contestant)
      ? "A fixed rule against a prediction market"
      : "An AI agent against a prediction market",
    scope: [asOf, counted(accuracy?.n ?? 0, "scored question")],
    content: (
      <>
        <Column>
          <Row alignItems="center" gap={20}>
            <Dot color={inkOf(color)} sizePx={38} />
            <Text fontSize={62} fontWeight={700} letterSpacing={-1}>
              {name}
            </Text>
          </Row>
          <Note>
            {phrases(
              model.toLowerCase() !== name.toLowerCase() && model,
              isRetired && "retired",
              baselinesNote([contestant]),
              caveat,
            )}
          </Note>
        </Column>
        <Verdict>{`Against the crowd: ${standingVerdictWords(accuracy)}`}</Verdict>
        {bar && accuracy?.vsCrowd && (
          <>
            <WideBar bar={bar} sides={["better", "crowd", "worse"]} />
            <Figures
              figures={[
                ["Gap in Brier score", words.gap(bar.gap)],
                ["95% margin for luck", crowdMargins(accuracy.vsCrowd, words).likely],
                [accuracy.rank && ranks.includes("–") ? `Rank (could be ${ranks})` : "Rank", formatRank(accuracy.rank)],
                ["Answered", formatPercent(accuracy.answered ?? accuracy.coverage)],
              ]}
            />
          </>
        )}
      </>
    ),
  };
}

/** A bar is scaled to its margin, so without one the least gap would look like a rout. */
function pairCard({ asOf, caveat, match }: Basis & { match: Match }): Card {
  const { names, entrants, meanDiff: gap, interval: sequence, n, sweeps } = match;
  const title = `${names[0]} against ${names[1]}`;
  return {
    kind: entrants.some(isBaseline) ? "Which forecasts better?" : "Which AI agent forecasts better?",
    scope: [asOf, `${counted(n, "question")} that both answered`],
    content: (
      <>
        <Column>
          <Text fontSize={title.length > 40 ? 36 : title.length > 26 ? 44 : 62} fontWeight={700} letterSpacing={-1}>
            {title}
          </Text>
          <Note>{phrases("On a prediction market’s questions", baselinesNote(entrants), caveat)}</Note>
        </Column>
        <Verdict>{matchVerdict(match, words)}</Verdict>
        {sequence && (
          <WideBar
            bar={{ gap, likely: null, sequence, color: entrants[gap > 0 ? 1 : 0].color }}
            sides={[`${names[0]} ahead`, "level", `${names[1]} ahead`]}
          />
        )}
        <Figures
          figures={[
            ["Gap in Brier score", words.gap(gap)],
            ["With a margin for luck", pairMargins(match, words).sequence],
            ["Sweeps", words.count(sweeps)],
          ]}
        />
      </>
    ),
  };
}

function Verdict({ children }: { children: string }): ReactElement {
  return (
    <Text fontSize={children.length > 48 ? 28 : 40} fontWeight={700} color={palette.link}>
      {children}
    </Text>
  );
}

function Figures({ figures }: { figures: [label: string, figure: string][] }): ReactElement {
  return (
    <Row gap={60}>
      {each(figures, ([label, figure]) => (
        <Column>
          <Note>{label}</Note>
          <Text fontSize={34} fontWeight={700}>
            {figure}
          </Text>
        </Column>
      ))}
    </Row>
  );
}
