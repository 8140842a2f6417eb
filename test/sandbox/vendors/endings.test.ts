import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { RunEnding } from "../../../src/contract/agent.js";
import type { VendorCli } from "../../../src/contract/contestant.js";
import { LineReader } from "../../../src/sandbox/run/line-reader.js";
import { outsideData, testWithOutsideData } from "../../support/outside-data.js";
import { reading, recording, recordingsOf } from "./recordings.js";

/** Recordings by their right ending: the exit, then the cause if the plumbing failed, then whether the model changed. */
const table = {
  claude: {
    finished: "success bad-effort login-env-token login-file-no-refresh no-approval-flag",
    "finished switched": "flagged-switches-model other-model-served",
    crashed: "refusal flagged-no-switch",
    "crashed sandbox": "as-root no-verbose",
    "crashed login": "http-401 login-file-no-refresh-401 no-login",
    "crashed usage-limit": "http-429 usage-limit",
    "crashed model": "model-not-allowed unknown-model",
    "crashed vendor-outage": "http-500 http-500-two-retries http-529 unreachable",
    // The engine judges a run whose requests went unanswered, whether or not its CLI says so.
    stopped: "killed silent-server",
  },
  codex: {
    finished: "success bad-effort login-file-no-refresh login-refresh own-sandbox bench-not-on-path search-live",
    "finished switched": "other-model-served",
    "crashed sandbox": "no-git search-flag-after-exec",
    "crashed login": "http-401 no-login",
    "crashed usage-limit": "http-429 no-credit usage-limit",
    "crashed model": "unknown-model",
    "crashed vendor-outage": "http-500 unreachable-bounded",
    stopped: "killed silent-server stdin-open",
    "stopped vendor-outage": "unreachable",
  },
  gemini: {
    finished: "success empty-answer no-approval-flag web-search",
    "finished switched": "other-model-served",
    "crashed sandbox": "untrusted",
    "crashed login": "http-401 no-auth-type no-login no-login-key-selected no-login-oauth",
    "crashed usage-limit": "http-429 usage-limit",
    "crashed model": "unknown-model",
    "crashed vendor-outage": "http-500 http-503-primary-only unreachable",
    stopped: "killed background-child silent-server",
  },
  grok: {
    finished: "success success-streaming-json bare-model-list login-file-no-refresh",
    "finished switched": "other-model-served",
    crashed: "no-approval-flag",
    "crashed sandbox": "prompt-stdin",
    "crashed login": "bad-key-400 http-401 login-file-expired no-login",
    "crashed usage-limit": "http-429 no-credit usage-limit",
    // These were recorded without Grok's log, which alone shows an unreachable server or a retry.
    "crashed model": "bad-effort unknown-model unreachable",
    stopped: "killed silent-server http-500 http-500-streaming-json unreachable-bundled-model",
    "crashed vendor-outage": "http-500-two-retries",
    "stopped vendor-outage": "http-500-rust-log",
  },
};

const rows = Object.entries(table).flatMap(([cli, endings]) =>
  Object.entries(endings).flatMap(([ending, names]) =>
    names.split(" ").map((name) => ({ cli: cli as VendorCli, name, ending })),
  ),
);

const summary = ({ exit, failure, modelSwitched }: RunEnding) =>
  [exit, failure?.cause, modelSwitched && "switched"].filter(Boolean).join(" ");

type Streams = Record<"stdout" | "stderr", string>;

async function readInChunks(cli: VendorCli, name: string, streams: Streams, exitCode: number | null, size: number) {
  // Each request to a silent server hung for a minute or more.
  const run = reading(cli, name === "silent-server" ? 61 : 0);
  // Nothing orders one stream against the other, so each gets to go first.
  for (const stream of size % 2 ? (["stdout", "stderr"] as const) : (["stderr", "stdout"] as const)) {
    const bytes = Buffer.from(streams[stream]);
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
      bytes.subarray(i * size, (i + 1) * size),
    );
    const onLine = (line: string) => {
      run[stream](line);
      return 0;
    };
    await new LineReader(Readable.from(chunks), onLine, expect.unreachable).drain(false);
  }
  return run.end(exitCode);
}

describe("a recorded run", () => {
  test.each(rows)("$cli $name is $ending, whatever the chunks", async ({ cli, name, ending }) => {
    const { stdout, stderr, exitCode } = recording(cli, name);
    const streams = { stdout: stdout.join("\n"), stderr: stderr.join("\n") };
    const { events, ...whole } = await readInChunks(cli, name, streams, exitCode, 1_000_001);
    expect(summary(whole)).toBe(ending);
    expect(events.filter(({ kind }) => kind === "unknown")).toEqual([]);
    for (const size of [1, 2, ...fc.sample(fc.integer({ min: 3, max: 900 }), { seed: 1, numRuns: 3 })]) {
      expect(await readInChunks(cli, name, streams, exitCode, size)).toMatchObject(whole);
    }
  });

  test("is never missing from the table", () => {
    const recorded = Object.keys(table).flatMap((cli) =>
      Object.keys(recordingsOf(cli as VendorCli)).map((name) => `${cli} ${name}`),
    );
    expect(rows.map(({ cli, name }) => `${cli} ${name}`).sort()).toEqual(recorded.sort());
  });

  testWithOutsideData("ends the same way untrimmed", async () => {
    const read = (path: string) => readFileSync(outsideData(`streams/${path}`), "utf8");
    expect(read("index.tsv").trim().split("\n").slice(1)).toHaveLength(rows.length);
    for (const { cli, name, ending } of rows) {
      const streams = { stdout: read(`${cli}/${name}.stdout`), stderr: read(`${cli}/${name}.stderr`) };
      const run = await readInChunks(cli, name, streams, recording(cli, name).exitCode, 101);
      expect(summary(run), `${cli} ${name}`).toBe(ending);
    }
  });
});
