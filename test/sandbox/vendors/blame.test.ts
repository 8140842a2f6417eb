import { describe, expect, test } from "vitest";
import { classify } from "../../../src/sandbox/vendors/shared/streams/classify.js";
import { resetTimeOf } from "../../../src/sandbox/vendors/shared/streams/reset-time.js";
import { reading, recordedAtMs, recording, replay } from "./recordings.js";

const clis = ["claude", "codex", "gemini", "grok"] as const;
type Cli = (typeof clis)[number];

/** A run whose agent has called a tool and got its output. */
const underWay = (cli: Cli) =>
  reading(cli).stdout(...recording(cli, "success").stdout.slice(0, cli === "claude" || cli === "grok" ? 3 : 4));

describe("an error's kind", () => {
  test.each([
    ["login", "Your access token could not be refreshed because your refresh token was already used."],
    ["login", "unexpected status 403 Forbidden: nope"],
    ["login", "API error (status 400 Bad Request): API key not valid. Please pass a valid API key."],
    ["login", "IneligibleTierError: This client is no longer supported for individuals"],
    ["login", "unexpected status 401: quota project is overloaded"],
    ["usage-limit", "You’ve reached your free Grok Build usage limit for now."],
    ["usage-limit", "You've hit your Opus limit"],
    ["usage-limit", "API Error: 400 Credit balance is too low"],
    ["usage-limit", 'Internal error: {"message": "Come back tomorrow", "http_status": 402}'],
    ["usage-limit", "subscription:free-usage-exhausted"],
    ["model", "status 400: The 'gpt-6-luna' model is not supported when using Codex with a ChatGPT account."],
    ["model", "The model grok-4.7 has been retired."],
    ["model", "unexpected status 404 Not Found: nothing here"],
    ["vendor-outage", "Selected model is at capacity."],
    ["vendor-outage", "unexpected status 520: <html>Please sign in</html>"],
    ["vendor-outage", "502 Bad Gateway"],
    ["vendor-outage", "Couldn't connect through your proxy (ERR_PROXY_TUNNEL): check its credentials"],
    ["vendor-outage", "Proxy connection failed: HTTP CONNECT failed with status 403"],
    ["vendor-outage", "tunneling socket could not be established, statusCode=403 Forbidden"],
    ["vendor-outage", "unexpected status 407: Authentication Required"],
    ["vendor-outage", "hyper_util::client::legacy::Error(Connect, ProxyAuthRequired)"],
    ["login", "Unauthorized (401) from https://cli-chat-proxy.example/tunnel"],
    ["vendor-outage", "getaddrinfo EAI_AGAIN"],
    ["vendor-outage", "An error occurred while processing your request."],
    ["vendor-outage", "[API Error: Something new went wrong.]"],
    ["agent", "Codex ran out of room in the model's context window."],
    ["agent", "API Error: 400 prompt is too long: 1200000 tokens"],
    ["agent", "Reached max session turns for this session."],
    ["agent", "Failed to save the login: No space left on device (os error 28)"],
    [null, "API Error: 400 messages.3: image exceeds 5 MB"],
    [null, "Something odd"],
  ])("is %s for %s", (blame, message) => {
    expect(classify({ message })).toBe(blame);
  });

  test.each(["Failed to authenticate: OAuth session expired and could not be refreshed", "Your session is no more"])(
    "follows Claude's error type when its words are %j",
    (words) => {
      const error = {
        type: "assistant",
        error: "authentication_failed",
        message: { model: "<synthetic>", content: [] },
      };
      const result = { type: "result", subtype: "success", is_error: true, result: words };
      expect(underWay("claude").stdout(error, result).end(1).failure?.cause).toBe("login");
    },
  );

  test("follows the status in Gemini's report when the words are new", () => {
    const run = underWay("gemini")
      .stdout({ type: "result", status: "error", error: { type: "Error", message: "[API Error: Who are you?]" } })
      .stderr(
        'Error when talking to Gemini API Full report available at: /tmp/r.json _ApiError: {"error":{"code":401}}',
      );
    expect(run.end(145).failure?.cause).toBe("login");
  });

  test("is a usage limit when Grok runs out in mid-run", () => {
    const run = underWay("grok").stdout({ type: "error", message: "You’ve reached your free Grok Build usage limit." });
    expect(run.end(1).failure?.cause).toBe("usage-limit");
  });

  test("is an outage if it is unheard of and came before any answer, and otherwise the agent's", () => {
    const failed = { type: "turn.failed", error: { message: "Something odd" } };
    expect(reading("codex").stdout(failed).end(1).failure?.cause).toBe("vendor-outage");
    expect(underWay("codex").stdout(failed).end(1).failure).toBeNull();
  });
});

describe("a limit's reset time", () => {
  test("comes from Claude's event and from Codex's words", () => {
    expect(replay("claude", "usage-limit").failure?.resetsAtMs).toBe(Date.parse("2026-12-25T13:04:05Z"));
    expect(replay("codex", "usage-limit").failure?.resetsAtMs).toBe(Date.parse("2026-12-25T13:04:00Z"));
  });

  test.each([
    ["Resets in 4h53m54s.", "2026-12-25T15:57:54Z"],
    ["Try again in 2 days 3 hours and 5 minutes.", "2026-12-27T14:09:00Z"],
    ["Please retry in 34.5s.", "2026-12-25T11:04:34.500Z"],
    ["resets 1:04pm (UTC)", "2026-12-25T13:04:00Z"],
    ["resets 12am (UTC)", "2026-12-26T00:00:00Z"],
    ["try again at 11:03 AM.", "2026-12-25T11:03:00Z"],
    ["try again at Jan 2nd, 2027 9:30 AM.", "2027-01-02T09:30:00Z"],
    ["resets Dec 28, 4pm (UTC)", "2026-12-28T16:00:00Z"],
    ["resets Jan 2, 7am (UTC)", "2027-01-02T07:00:00Z"],
    ["resets January 2nd at 7:30 a.m.", "2027-01-02T07:30:00Z"],
    ["Resets on Sat, 2 Jan at 19:30 UTC", "2027-01-02T19:30:00Z"],
    ["resets Jan 2 (UTC)", "2027-01-02T00:00:00Z"],
    ["resets Jan 2, 2027, 7am (UTC)", "2027-01-02T07:00:00Z"],
    ["resets Monday 7am", "2026-12-28T07:00:00Z"],
    ["resets Fri 7am", "2027-01-01T07:00:00Z"],
    ["try again tomorrow at 3 PM", "2026-12-26T15:00:00Z"],
    ["try again at 1:04\u202fPM.", "2026-12-25T13:04:00Z"],
    ["Quota resets at 2027-01-02T07:00:30Z", "2027-01-02T07:00:30Z"],
    ["resets at 2027-01-02T07:00:00+05:30", "2027-01-02T01:30:00Z"],
    ["resets 7am (America/New_York)", "2026-12-25T12:00:00Z"],
    ["resets Apr 1, 7am (Europe/London)", "2027-04-01T06:00:00Z"],
    ["resets 7am (GMT-8)", "2026-12-25T15:00:00Z"],
    ["Do not retry now. It resets 2pm.", "2026-12-25T14:00:00Z"],
    ["resets Dec 20, 7am (UTC)", null],
    ["retry 3 of 10", null],
    ["Try again later.", null],
    ["try again at Foo 2nd, 2027 9:30 AM.", null],
  ])("in %s is %s", (message, time) => {
    expect(resetTimeOf(message, recordedAtMs)).toBe(time && Date.parse(time));
  });

  test.each(["resets Dec 31, 11:59pm (UTC)", "resets 11:59pm (UTC)"])(
    "in %s, just after New Year, has passed",
    (message) => {
      expect(resetTimeOf(message, Date.parse("2027-01-01T00:01:00Z"))).toBe(Date.parse("2026-12-31T23:59:00Z"));
    },
  );
});

describe.each(clis)("at the deadline, %s", (cli) => {
  const recorded = recording(cli, cli === "grok" ? "http-500-rust-log" : "http-500");
  const retryLine =
    { claude: recorded.stdout[1], codex: recorded.stdout[2], gemini: recorded.stderr[5], grok: recorded.stderr[2] }[
      cli
    ] ?? "";
  const stream = cli === "claude" || cli === "codex" ? "stdout" : "stderr";
  const retryAt = (run: ReturnType<typeof reading>, ...seconds: number[]) => {
    for (const second of seconds) run.at(second)[stream](retryLine);
    return run;
  };
  const everyTwenty = (from: number) => Array.from({ length: (300 - from) / 20 }, (_, i) => from + 20 * i);

  test("is excused if an outage began in mid-run and lasted", () => {
    const run = retryAt(underWay(cli), ...everyTwenty(100)).at(300);
    const { failure, events } = run.end(null);
    expect(failure?.cause).toBe("vendor-outage");
    expect(events.at(-1)).toEqual({ kind: "retry", text: expect.stringMatching(/ \(10\)$/) });
  });

  test("is not excused if it recovered", () => {
    const run = retryAt(reading(cli), ...everyTwenty(0)).stdout(...recording(cli, "success").stdout.slice(0, -1));
    expect(run.at(300).end(null).failure).toBeNull();
  });

  test("is not excused if it thought in silence after an early blip", () => {
    const run = retryAt(reading(cli).stdout(...recorded.stdout.slice(0, 1)), 1, 2);
    if (cli === "claude") run.stdout({ type: "stream_event", event: { type: "message_start" } });
    expect(run.at(300).end(null).failure).toBeNull();
  });

  test("is not excused by a blip in the last seconds", () => {
    expect(retryAt(underWay(cli), 295, 297).at(300).end(null).failure).toBeNull();
  });

  test.each([null, 1, 137])("is not excused by errors in its own words or a tool's, on exit %s", (exitCode) => {
    const words = JSON.stringify(`401 Unauthorized. Usage limit reached.\n${retryLine}\n`).slice(1, -1);
    const lines = recording(cli, "success").stdout.slice(0, -1);
    const run = reading(cli).stdout(
      ...lines.map((line) => line.replaceAll(/Bet plac|Polls moved|filled/g, () => words)),
    );
    expect(run.stderr("Error: Too Many Requests").at(300).end(exitCode).failure).toBeNull();
  });
});

describe("a retry that is not the playing model's", () => {
  const attempt = "Attempt 1 failed with status 429. Retrying with backoff...";
  const fetching = { type: "tool_use", tool_id: "1", tool_name: "web_fetch", parameters: {} };

  test("does not count while Gemini fetches a page", () => {
    expect(reading("gemini").stdout(fetching).stderr(attempt).at(20).end(null).failure).toBeNull();
  });

  test("does not count when Gemini echoes a tool's error", () => {
    const failed = { type: "tool_result", tool_id: "1", error: { message: `No such file: x\n${attempt}` } };
    expect(reading("gemini").stdout(fetching, failed).stderr(attempt).at(20).end(null).failure).toBeNull();
  });

  test("does not count when Grok fails to get a title", () => {
    const titleErrors = recording("grok", "http-500-rust-log").stderr.slice(0, 2);
    const run = reading("grok").stderr(...titleErrors);
    expect(run.at(20).end(null).failure).toBeNull();
  });
});

test("a CLI that never starts is not its agent's fault", () => {
  const run = reading("codex").stderr(...recording("codex", "stdin-open").stderr);
  expect(run.at(300).end(null).failure).toMatchObject({ cause: "sandbox", detail: expect.stringContaining("stdin") });
});
