import type { ReactElement } from "react";
import type { Seal } from "../../contract/records.js";
import { toMs } from "../../contract/units.js";
import type { LedgerIndexJson } from "../../record/documents/ledger-index.js";
import { paths } from "../../record/export-paths.js";
import { capitalised } from "../../text/format.js";
import { getPitbossCommand, mirrorCommand, quoted } from "../check-commands.js";
import { Command } from "../components/command.js";
import { Page } from "../components/frame.js";
import { AsWritten, htmlPages, Link, linkTo, usePlace, useWords } from "../components/page.js";
import { Facts, Heading, Section } from "../components/parts.js";
import { pathIn, sitePaths, sweepPath, webAddressOf } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";

interface VerifyProps {
  hasLedger: boolean;
  head: LedgerIndexJson["head"];
  stampCount: number;
  lastStamp: LedgerIndexJson["stamps"][number] | null;
  lastSeal: Seal | null;
  /** The address of Pitboss's git repository. */
  source: string | null;
}

export function verifyPage({ masthead, ledger, sweeps, record }: SiteData): SiteFile[] {
  const props: VerifyProps = {
    hasLedger: ledger !== null,
    head: ledger?.head ?? null,
    stampCount: ledger?.stamps.length ?? 0,
    lastStamp: ledger?.stamps.at(-1) ?? null,
    lastSeal: sweeps.at(-1)?.seal ?? null,
    source: webAddressOf(record.publisher.source)?.href ?? null,
  };
  return htmlPages({ path: sitePaths.verify, masthead }, props, Verify);
}

function Verify(props: VerifyProps): ReactElement {
  const { say, rich } = useWords();
  const title = say("Check the record yourself");
  const summary = say("You need not take these results on trust. Paste these commands into one shell, in order.");
  return (
    <Page title={title} description={summary} section={sitePaths.verify}>
      <Heading title={title}>{summary}</Heading>
      <GetPitboss {...props} />
      <CopySite />
      <CheckCopy {...props} />
      {props.lastSeal && (
        <Section title={say("One day, without Pitboss")}>
          <p>
            {rich(
              "Each sweep’s page has commands that check that day in your copy, with standard tools. Try <newest>the newest</newest>, or <any>any other</any>.",
              { newest: linkTo(sweepPath(props.lastSeal.date)), any: linkTo(sitePaths.sweeps) },
            )}
          </p>
        </Section>
      )}
      <Ledger {...props} />
      <Section title={say("What remains on trust")}>
        <p>
          {rich(
            "No check can show that the markets were chosen fairly and copied rightly, that the transcripts were recorded faithfully, that the models and costs are as stated, or that the cause given for a void, a lost run or a late or missing sweep is true. <code>pitboss verify</code> ends with the exact list.",
          )}
        </p>
      </Section>
    </Page>
  );
}

function GetPitboss({ source }: VerifyProps): ReactElement {
  const { say, rich } = useWords();
  return (
    <Section
      title={`1. ${say("Get Pitboss")}`}
      about={say("Pitboss is the open-source program that runs the benchmark.")}
    >
      {source ? (
        <>
          <p>
            {rich(
              "This builds it in a new folder, with <code>git</code> and <code>node</code> 20.19 or later. The operator chose <link>this source</link>, so read it first, or use one that you trust.",
              { link: (text) => <a href={source}>{text}</a> },
            )}
          </p>
          <Command>{getPitbossCommand(source)}</Command>
        </>
      ) : (
        <p>{say("The operator has not said where to get it, so ask them. Only step 3 needs it.")}</p>
      )}
    </Section>
  );
}

function CopySite(): ReactElement {
  const { masthead, words } = usePlace();
  const { say } = words;
  return (
    <Section title={`2. ${say("Copy this site")}`}>
      <p>
        {say(
          "This downloads every file into a new folder, and goes there. If the site changes meanwhile, copy it again.",
        )}{" "}
        {!masthead.rootAddress &&
          say("It asks for the address of this page. If you have the site’s folder already, go there instead.")}
      </p>
      <Command>{mirrorCommand(masthead.rootAddress, pathIn(words.code, sitePaths.verify))}</Command>
    </Section>
  );
}

function CheckCopy({ head, lastSeal, stampCount }: VerifyProps): ReactElement {
  const { masthead, words } = usePlace();
  const { say, rich } = words;
  const noted = head?.sha256 ?? lastSeal?.sha256;
  return (
    <Section title={`3. ${say("Check the copy")}`}>
      <p>
        {say("This checks that the files agree with each other, and works out every score, table and profit again:")}
      </p>
      <Command>pitboss verify .</Command>
      <p>
        {say(
          "This makes the pages again from the data, and fails if any differs. It needs the release that made them:",
        )}
      </p>
      <Command>pitboss site . --check</Command>
      {noted && (
        <>
          <p>
            {!masthead.rootAddress && `${say("The next command tells you something only in a later copy.")} `}
            {head
              ? say(
                  "Keep this one, and run it again another day. It fails if the record up to today has been rewritten:",
                )
              : say(
                  "Keep this one, and run it again another day. It fails if a forecast up to today has been rewritten:",
                )}
          </p>
          <Command>{`pitboss verify ${quoted(masthead.rootAddress ?? ".")} --sha256 ${noted}`}</Command>
        </>
      )}
      {stampCount > 0 && (
        <p>
          {rich(
            "To <code>pitboss verify</code>, add <code>--require-stamps</code> to fail on any forecast or bet that was not timestamped before its market’s close and its result.",
          )}
        </p>
      )}
      <p>
        {rich(
          "To <code>pitboss verify</code>, add <code>--venue agentpit</code> or <code>--venue polymarket</code> to check each close and result with the exchange.",
        )}
      </p>
    </Section>
  );
}

function Ledger({ hasLedger, head, stampCount, lastStamp }: VerifyProps): ReactElement {
  const { say, rich, count, moment } = useWords();
  const title = say("The ledger");
  if (!head) {
    return (
      <Section title={title}>
        <p>
          {hasLedger
            ? say("The ledger is empty, since play has not begun.")
            : say(
                "This record is in format 1, which has no ledger. Its forecasts are sealed, each day naming the hash of the day before.",
              )}
        </p>
      </Section>
    );
  }
  const stamps = lastStamp
    ? rich(
        "{count, plural, one {# timestamp} other {# timestamps}} from outside authorities. The newest is by {authority} ({time}).",
        {
          count: stampCount,
          authority: <AsWritten>{capitalised(lastStamp.authority)}</AsWritten>,
          time: moment(toMs(lastStamp.time)),
        },
      )
    : say("There are none, so the times in the ledger are the operator’s own.");
  return (
    <Section
      title={title}
      about={say(
        "Every forecast, bet, result and void is a line that names the hash of the line before. So the hash of the newest line stands for the whole record.",
      )}
    >
      <Facts
        look="list"
        facts={[
          [
            say("Newest line"),
            <Link key="head" to={paths.ledger}>
              {count(head.seq)}
            </Link>,
          ],
          [say("Its hash"), <code key="hash">{head.sha256}</code>],
          [say("Timestamps"), stamps],
        ]}
      />
    </Section>
  );
}
