import type { ReactElement } from "react";
import type { Seal } from "../../contract/records.js";
import { toMs } from "../../contract/units.js";
import type { LedgerIndexJson } from "../../record/documents/ledger-index.js";
import { paths, sealedPath } from "../../record/export-paths.js";
import { formatLongDate, formatMoment } from "../../text/calendar.js";
import { formatGrouped } from "../../text/format.js";
import { Page } from "../components/frame.js";
import { htmlPages, Link } from "../components/page.js";
import { Facts, Heading, Section } from "../components/parts.js";
import { sitePaths } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { counted } from "../words.js";

const title = "Check the record yourself";
const summary = "You need not take these results on trust. One command checks the record and recomputes every figure.";

interface VerifyProps {
  hasLedger: boolean;
  head: LedgerIndexJson["head"];
  stampCount: number;
  lastStamp: LedgerIndexJson["stamps"][number] | null;
  lastSeal: Seal | null;
  rootAddress: string | null;
}

export function verifyPage({ masthead, ledger, sweeps }: SiteData): SiteFile[] {
  const props: VerifyProps = {
    hasLedger: ledger !== null,
    head: ledger?.head ?? null,
    stampCount: ledger?.stamps.length ?? 0,
    lastStamp: ledger?.stamps.at(-1) ?? null,
    lastSeal: sweeps.at(-1)?.seal ?? null,
    rootAddress: masthead.rootAddress,
  };
  return htmlPages({ path: sitePaths.verify, masthead }, props, Verify);
}

function Verify(props: VerifyProps): ReactElement {
  const { head, lastSeal, lastStamp, rootAddress } = props;
  const target = rootAddress ? quoted(rootAddress) : ".";
  const noted = head?.sha256 ?? lastSeal?.sha256;
  return (
    <Page title={title} description={summary} section={sitePaths.verify}>
      <Heading title={title}>{summary}</Heading>
      <Ledger {...props} />
      <Section
        title="With Pitboss"
        about={`Pitboss is the open-source program that runs the benchmark.${rootAddress ? "" : " Run it in a copy of this site’s folder."}`}
      >
        <p>This checks that the files agree with each other, and works out every score, table and profit again:</p>
        <Command>{`pitboss verify ${target}`}</Command>
        {noted && (
          <>
            <p>
              Keep this one, and run it again another day. It fails if {head ? "anything" : "any forecast"} up to today
              has been rewritten:
            </p>
            <Command>{`pitboss verify ${target} --sha256 ${noted}`}</Command>
          </>
        )}
        <p>
          Add <code>--require-stamps</code> to fail on any forecast or bet that was not timestamped before its market’s
          close and its result. Add <code>--venue agentpit</code> or <code>--venue polymarket</code> to check each close
          and result with the exchange.
        </p>
        <p>
          That check covers the data, and not these pages. In a copy of the site, this makes them again and fails if any
          differs:
        </p>
        <Command>pitboss site . --check</Command>
        <p>
          For a copy, clone the site’s repository if it has one, or run <code>wget --mirror --no-parent</code> on its
          address.
        </p>
      </Section>
      {lastSeal && (
        <Section title="By hand" about="In a copy of this site’s folder, with standard tools.">
          <p>
            The <Link to={sealedPath(lastSeal.date)}>forecasts of {formatLongDate(lastSeal.date)}</Link> still have the
            hash that they were sealed with:
          </p>
          <Command>{`echo '${lastSeal.sha256}  ${sealedPath(lastSeal.date)}' | sha256sum -c`}</Command>
          {head && (
            <>
              <p>The ledger’s newest line has the hash above:</p>
              <Command>{hashOfLine(head.seq)}</Command>
            </>
          )}
          {lastStamp && (
            <>
              <p>
                The newest timestamp is its authority’s signature on line {formatGrouped(lastStamp.seq)}, if your system
                knows that authority:
              </p>
              <Command>{`openssl ts -verify -in ${lastStamp.file} -attime ${Math.floor(lastStamp.time)} -CAfile /etc/ssl/certs/ca-certificates.crt -digest "$(${hashOfLine(lastStamp.seq)} | head -c 64)"`}</Command>
            </>
          )}
        </Section>
      )}
      <Section title="What remains on trust">
        <p>
          No check can show that the markets were chosen fairly and copied rightly, that the transcripts were recorded
          faithfully, that the models and costs are as stated, or that the cause given for a void, a lost run or a late
          or missing sweep is true. <code>pitboss verify</code> ends with the exact list.
        </p>
      </Section>
    </Page>
  );
}

function Ledger({ hasLedger, head, stampCount, lastStamp }: VerifyProps): ReactElement {
  if (!head) {
    return (
      <Section title="The ledger">
        <p>
          {hasLedger
            ? "It is empty, since play has not begun."
            : "This export is in format 1, which has no ledger. Its forecasts are sealed, each day naming the hash of the day before."}
        </p>
      </Section>
    );
  }
  return (
    <Section
      title="The ledger"
      about="Every forecast, bet, result and void is a line that names the hash of the line before. So the hash of the newest line, the head, stands for the whole record."
    >
      <Facts
        look="list"
        facts={[
          [
            "Head",
            <Link key="head" to={paths.ledger}>
              Line {formatGrouped(head.seq)}
            </Link>,
          ],
          ["SHA-256", <code key="hash">{head.sha256}</code>],
          [
            "Timestamps",
            lastStamp
              ? `${counted(stampCount, "stamp")} from outside authorities. The newest is by ${lastStamp.authority}, at ${formatMoment(toMs(lastStamp.time))}.`
              : "None, so the times in the ledger are the operator’s own.",
          ],
        ]}
      />
    </Section>
  );
}

function Command({ children }: { children: string }): ReactElement {
  return <pre className="command">{children}</pre>;
}

function hashOfLine(seq: number): string {
  return `printf %s "$(cat data/ledger/*.jsonl | sed -n ${seq}p)" | sha256sum`;
}

/** A reader pastes these commands into a shell, so an address with any special character is quoted. */
function quoted(word: string): string {
  return /^[\w:/.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
