// The page beside each published transcript. One that has aged has none, so that `transcript_days` bounds the site.

import type { ReactElement, ReactNode } from "react";
import { isDuelKey } from "../../contract/records.js";
import { fingerprintOf } from "../../record/encoding/sha256.js";
import { roundTranscriptPath, sweepTranscriptPath } from "../../record/export-paths.js";
import type { PublicIncident } from "../../record/facts/history.js";
import { isDisclosed } from "../../record/facts/round.js";
import { removalsIn } from "../../record/transcripts/removals.js";
import { formatBytes } from "../../text/format.js";
import { Baselines, type Entrant, isBaseline } from "../components/caveats.js";
import { Page } from "../components/frame.js";
import { htmlPages, Link } from "../components/page.js";
import { Heading, Notice } from "../components/parts.js";
import { type Speaker, TranscriptPassages } from "../components/transcript-passages.js";
import { entrantOf } from "../data/entrants.js";
import { fitPassages, type Shown } from "../data/fit-passages.js";
import { incidentLinkOf } from "../data/incident-links.js";
import { passagesOf } from "../data/transcript-passages.js";
import { englishWords } from "../language/words.js";
import { agentPath, questionsAnchor, roundPath, sitePaths, sweepPath, transcriptPagePath } from "../paths.js";
import type { Masthead, SiteData } from "../site-data.js";
import { pageSignature, type SiteFile } from "../site-file.js";

const mostPageBytes = 40_000;
/** About what a page takes without its passages. */
const frameBytes = 4000;
/** Words from outside the transcript are bounded too, or they could fill the page. */
const mostFrameChars = 200;
/** What file systems allow. */
const mostNameChars = 255;

interface Subject {
  textPath: string;
  agent: string;
  requestedModel: string;
  /** A round's number, or a sweep's date. */
  play: number | string;
  /** Differs if another run takes the same path. A run's own file never changes, so an old one need not be read. */
  identity: string;
  endedAtMs: number | null;
  question?: string;
}

interface TranscriptProps extends Subject {
  /** Null for one that has no page of its own. */
  agentName: string | null;
  baseline: Entrant | undefined;
}

export function* transcriptPages(site: SiteData): Generator<SiteFile> {
  const { record, transcriptAt } = site;
  const removalOf = removalsIn(record);
  const masthead = bounded(site.masthead);
  const names = new Map(record.everyContestant.map(({ key, name }) => [key, clipped(name)]));
  const withdrawals = new Map(record.incidents.map((incident) => [incident.params?.path, incident]));
  for (const subject of subjectsOf(site)) {
    const { textPath, agent, requestedModel, play, identity, endedAtMs } = subject;
    const removal = removalOf(textPath, endedAtMs);
    const path = transcriptPagePath(textPath);
    if (removal === "aged" || path.length - path.lastIndexOf("/") > mostNameChars) continue;
    const agentName = isDuelKey(agent) ? null : (names.get(agent) ?? null);
    const incident = withdrawals.get(textPath);
    const entrant = entrantOf({ agent, name: agentName ?? clipped(agent), requestedModel }, record.everyContestant);
    const baseline = isBaseline(entrant) ? entrant : undefined;
    const pageOf = (content: ReactNode): string =>
      htmlPages({ path, masthead }, null, () => (
        <TranscriptPage {...subject} agentName={agentName} baseline={baseline}>
          {content}
        </TranscriptPage>
      ))[0]?.content() ?? "";
    yield {
      path,
      inputs: `${fingerprintOf(masthead)} ${identity} ${removal} ${agentName} ${incident?.id} ${baseline?.model}`,
      signature: pageSignature,
      content: () => {
        if (removal) return pageOf(<Withdrawn incident={incident} />);
        const speaker = { isBaseline: baseline !== undefined, sweepDate: typeof play === "string" ? play : null };
        return fittedPage(textPath, transcriptAt(textPath), speaker, pageOf);
      },
    };
  }
}

function* subjectsOf({ record, sweeps }: SiteData): Generator<Subject> {
  for (const { date, players, seal } of sweeps) {
    const ofSweep = { play: date, identity: seal.sha256, endedAtMs: seal.sealedAtMs };
    for (const { agent, requestedModel } of players)
      yield { textPath: sweepTranscriptPath(date, agent), agent, requestedModel, ...ofSweep };
  }
  for (const round of record.rounds.filter(isDisclosed)) {
    const { id, entries, endedAtMs, market } = round;
    const ofRound = { play: id, identity: fingerprintOf(round), endedAtMs, question: market.question };
    for (const { agent, requestedModel } of entries)
      yield { textPath: roundTranscriptPath(id, agent), agent, requestedModel, ...ofRound };
  }
}

/** The room is an estimate, so the finished page is measured, and made again with less if it is too long. */
function fittedPage(
  textPath: string,
  text: string | null,
  speaker: Speaker,
  pageOf: (content: ReactNode) => string,
): string {
  if (text === null) return pageOf(<Notice>This transcript’s file is missing, or cannot be read.</Notice>);
  const passages = passagesOf(text);
  for (let roomBytes = mostPageBytes - frameBytes; ; ) {
    const shown = fitPassages(passages, roomBytes);
    const page = pageOf(
      <Transcript textPath={textPath} textBytes={Buffer.byteLength(text)} shown={shown} speaker={speaker} />,
    );
    const excessBytes = Buffer.byteLength(page) - mostPageBytes;
    if (excessBytes <= 0 || roomBytes <= 0) return page;
    roomBytes -= Math.max(excessBytes, 500);
  }
}

function TranscriptPage(props: TranscriptProps & { children: ReactNode }): ReactElement {
  const { agent, agentName, baseline, play, question, children } = props;
  const [playName, playPath, section] =
    typeof play === "number"
      ? [`round ${play}`, roundPath(play), sitePaths.rounds]
      : [`the sweep of ${englishWords.longDate(play)}`, sweepPath(play), sitePaths.sweeps];
  const title = `${agentName ?? clipped(agent)} in ${playName}`;
  return (
    <Page
      title={`Transcript: ${title}`}
      description={
        baseline
          ? "What a baseline was asked and did. It is a fixed rule, and no AI."
          : "What an AI agent was asked, said and did."
      }
      section={section}
    >
      <Heading kind="Transcript" title={title}>
        {question && clipped(question).trim()}
      </Heading>
      {baseline && <Baselines entrants={[baseline]} />}
      <p className="links">
        <Link to={playPath}>← Back to {playName}</Link>
        {typeof play === "string" && (
          <Link to={playPath} anchor={questionsAnchor}>
            The forecasts as a table
          </Link>
        )}
        {agentName !== null && <Link to={agentPath(agent)}>More on {agentName}</Link>}
      </p>
      {children}
    </Page>
  );
}

/** A restore withdraws transcripts with no incident of their own. */
function Withdrawn({ incident }: { incident: PublicIncident | undefined }): ReactElement {
  const link = incident && incidentLinkOf(incident);
  return (
    <Notice>
      This transcript was withdrawn from the site. The{" "}
      <Link to={link?.path ?? sitePaths.incidents} anchor={link?.anchor}>
        incidents
      </Link>{" "}
      say why.
    </Notice>
  );
}

function Transcript(props: { textPath: string; textBytes: number; shown: Shown[]; speaker: Speaker }): ReactElement {
  const { textPath, textBytes, shown, speaker } = props;
  const whole = <Link to={textPath}>the whole transcript as plain text ({formatBytes(textBytes)})</Link>;
  return (
    <>
      {shown.some((part) => part.kind === "cut" || part.rest) ? (
        <Notice>
          This page is shortened. It keeps the agent’s answer and its own words before any tool’s output. Each cut is
          marked with its lines in {whole}.
        </Notice>
      ) : (
        <p className="more">Nothing is cut from this page. There is also {whole}.</p>
      )}
      <TranscriptPassages shown={shown} {...speaker} />
    </>
  );
}

function bounded(masthead: Masthead): Masthead {
  const { operator, rootAddress } = masthead;
  return {
    ...masthead,
    operator: operator && clipped(operator),
    rootAddress: rootAddress && rootAddress.length <= mostFrameChars ? rootAddress : null,
  };
}

function clipped(text: string): string {
  return text.length > mostFrameChars ? `${text.slice(0, mostFrameChars).replace(/\p{Cs}$/u, "")}…` : text;
}
