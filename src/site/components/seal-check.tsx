// A sweep's seal and its stamps, with the commands that check them.
import type { ReactElement, ReactNode } from "react";
import { toMs } from "../../contract/units.js";
import { resultsPath, sealedPath } from "../../record/export-paths.js";
import type { PublicSweep } from "../../record/facts/sweep.js";
import { capitalised } from "../../text/format.js";
import { sealCommand, stampCommand, timesCommand } from "../check-commands.js";
import type { SealProof } from "../data/seal-stamps.js";
import { sitePaths } from "../paths.js";
import { Command } from "./command.js";
import { each, Link, useWords } from "./page.js";
import { Facts, Notice, Section } from "./parts.js";

interface SealCheckProps {
  sweep: PublicSweep;
  proof: SealProof | null;
}

export function SealCheck({ sweep, proof }: SealCheckProps): ReactElement {
  const stamps = proof?.stamps.toSorted((left, right) => left.time - right.time) ?? [];
  const [first, ...others] = stamps;
  return (
    <>
      <Section
        title="The seal"
        about="The forecasts were fixed in one file straight after the sweep. Any change to that file would change its hash."
      >
        <SealFacts sweep={sweep} proof={proof && { ...proof, stamps }} />
        <Timeliness sweep={sweep} stampedAtMs={first ? toMs(first.time) : null} />
      </Section>
      <Section
        title="Check this day"
        about={
          <>
            Paste these into a shell, in <Link to={sitePaths.verify}>a copy of this site</Link>. They need no Pitboss.
          </>
        }
      >
        <p>The sealed file still has its hash. This prints “OK”:</p>
        <Command>{sealCommand(sweep.seal)}</Command>
        {proof && first && (
          <>
            <StampCheck sweep={sweep} sealSeq={proof.seq} stamp={first} />
            {each(others, (stamp) => (
              <details>
                <summary>The same with the timestamp by {capitalised(stamp.authority)}</summary>
                <StampCheck sweep={sweep} sealSeq={proof.seq} stamp={stamp} />
              </details>
            ))}
            <p>
              Together they show that this very file existed at the time of the stamp. They do not show that it was the
              only file stamped, who wrote the forecasts, or that the closes in it are the exchange’s own.
            </p>
          </>
        )}
      </Section>
    </>
  );
}

function SealFacts({ sweep: { seal, markets }, proof }: SealCheckProps): ReactElement {
  const { moment } = useWords();
  const closesMs = markets.map(({ market }) => market.closesAtMs);
  const resultsMs = markets.flatMap(({ status }) => status.result?.resolvedAtMs ?? []);
  return (
    <Facts
      look="list"
      facts={[
        ["Sealed", moment(seal.sealedAtMs)],
        seal.publishedAtMs !== null && ["Published", moment(seal.publishedAtMs)],
        [
          "Timestamps",
          proof?.stamps.length
            ? each(proof.stamps, ({ authority, time, file }) => (
                <p>
                  {moment(toMs(time))}, by <Link to={file}>{capitalised(authority)}</Link>
                </p>
              ))
            : "None",
        ],
        closesMs.length > 0 && ["First close", moment(Math.min(...closesMs))],
        resultsMs.length > 0 && ["First result", moment(Math.min(...resultsMs))],
        ["SHA-256", <code key="hash">{seal.sha256}</code>],
        proof && [
          "In the ledger",
          <Link key="line" to={proof.file}>
            Line {proof.seq}
          </Link>,
        ],
        [
          "Files",
          <p key="files">
            <Link to={sealedPath(seal.date)}>The sealed forecasts</Link> and{" "}
            <Link to={resultsPath(seal.date)}>their results</Link>
          </p>,
        ],
      ]}
    />
  );
}

function Timeliness({
  sweep: { markets },
  stampedAtMs,
}: {
  sweep: PublicSweep;
  stampedAtMs: number | null;
}): ReactNode {
  if (stampedAtMs === null) {
    return (
      <Notice>
        No outside authority has stamped this seal so far, so only the operator’s word shows that the forecasts were
        made in time.
      </Notice>
    );
  }
  const late = markets.filter(
    ({ market, status }) => Math.min(market.closesAtMs, status.result?.resolvedAtMs ?? Infinity) <= stampedAtMs,
  ).length;
  if (late === 0) return null;
  return (
    <Notice>
      The first timestamp came after the close or the result of {late} of the {markets.length} questions, so it does not
      show that those forecasts were made in time.
    </Notice>
  );
}

interface StampCheckProps {
  sweep: PublicSweep;
  sealSeq: number;
  stamp: SealProof["stamps"][number];
}

function StampCheck({ sweep: { seal }, sealSeq, stamp }: StampCheckProps): ReactElement {
  return (
    <>
      <p>
        That hash is in the ledger, and {capitalised(stamp.authority)} signed the ledger up to line {stamp.seq}. This
        prints “Verification: OK” if your system trusts that authority. If it does not, or keeps its certificates
        elsewhere, first export <code>SSL_CERT_FILE</code> as the path of the authority’s root certificate.
      </p>
      <Command>{stampCommand(seal, sealSeq, stamp)}</Command>
      <p>
        This prints the time that was signed, and under it how many questions closed at each time. A forecast was in
        time if the stamp came before its question’s close and result:
      </p>
      <Command>{timesCommand(seal, stamp)}</Command>
    </>
  );
}
