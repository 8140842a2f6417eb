import { rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { Download } from "../../../src/engine/verify/source/download.js";
import { playRound, quietWorld } from "../../simulation/world/scenes.js";
import { pitboss } from "../../support/pitboss.js";
import { scratchDir } from "../../support/scratch.js";
import { exported, format1Site, fullRecord } from "../publish/export/site.js";
import { check, findingsOf } from "./check.js";
import { serve } from "./served-site.js";
import { exportOf, stampedHome } from "./stamped-home.js";

let home: Awaited<ReturnType<typeof stampedHome>>;
beforeAll(async () => {
  home = await stampedHome();
});

test("an address verifies as its folder does, and nothing outside it is asked for", async () => {
  const { server, url } = await serve(home.site);
  const options = { roots: home.roots, requireStamps: true };
  const { takenOnTrust, ...fetched } = await check(url, options);
  expect(await check(home.site, options)).toMatchObject({ ...fetched, ok: true });
  expect(takenOnTrust.join()).toContain("serves no files beside");
  expect(server.requests.filter(({ path }) => !/^\/bench\/(data|transcripts)\//.test(path))).toEqual([]);
  expect(await findingsOf(url, { extends: url })).toBe("");
});

test("the command shows its progress, and takes an export of format 1 or one sealed file", async () => {
  const { url } = await serve(format1Site());
  expect(await pitboss(["verify", url])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/^Fetched \d+ of \d+/),
  });
  expect(await check(`${url}data/forecasts/2026-10-13.json`)).toMatchObject({ ok: true, kind: "sealed-file" });
});

test("a missing transcript is found, also on a host that answers with its home page", async () => {
  const site = exported(fullRecord());
  rmSync(join(site.dir, "transcripts/2/bob.txt"));
  const { url } = await serve(site, { status: 200, raw: "<p>Home", headers: { "content-type": "text/html" } });
  expect(await findingsOf(url)).toBe("transcripts/2/bob.txt is missing");
});

test("paths that the export names are not followed", async () => {
  const site = exported(fullRecord());
  site.edit("data/ledger.json", (json) => json.files.push("../outside.jsonl"));
  site.edit("data/sealed.json", (json) => Object.assign(json[0], { file: "../outside.json" }));
  const { server, url } = await serve(site);
  expect((await check(url)).ok).toBe(false);
  expect(server.requests.filter(({ path }) => path.includes("outside"))).toEqual([]);
});

test.each([
  ["data/rounds.json", { status: 302, headers: { location: "/elsewhere" } }, "redirects to /elsewhere"],
  ["data/rounds.json", { status: 401 }, "HTTP 401"],
  ["data/stamps", { raw: Buffer.alloc(100_000) }, "over the limit of 65536 bytes"],
  ["data", { status: 404 }, "is not an export"],
])("a fault at %s is refused: case %#", async (path, answer, words) => {
  const { server, url } = await serve(home.site);
  server.fail(`/bench/${path}`, answer);
  await expect(check(url)).rejects.toThrow(words);
  expect(server.requestsTo("/elsewhere")).toEqual([]);
});

const cached = (raw: string) => ({ raw, headers: { "cache-control": "max-age=600", age: "412" } });

/** Two honest exports, a round apart, of which the newer is served. */
async function servedAfterARound() {
  const world = quietWorld();
  await playRound(world);
  const older = exportOf(world.store);
  await playRound(world, "b");
  const newer = exportOf(world.store);
  return { older, newer, ...(await serve(newer)) };
}

test.each([
  ["data/rounds.json", "a header", ({ headers }) => headers["cache-control"] === "no-cache"],
  ["data/ledger.json", "a query", ({ query }) => query.size > 0],
])(
  "an older %s in a cache that %s bypasses is no fault, and no transcript is fetched twice",
  async (path, _, bypasses) => {
    const { older, server, url } = await servedAfterARound();
    server.fail(`/bench/${path}`, (request) => (bypasses(request) ? undefined : cached(older.text(path))));
    expect(await check(url)).toMatchObject({ ok: true, stale: [], transcripts: { hashed: 4 } });
    expect(server.requestsTo("/bench/transcripts/1/ann.txt")).toHaveLength(1);
  },
);

test("a cache that cannot be bypassed is named, and the site is not called false", async () => {
  const { older, server, url } = await servedAfterARound();
  server.fail("/bench/data/rounds.json", cached(older.text("data/rounds.json")));
  const { exitCode, stdout } = await pitboss(["verify", url]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/bypassed\n {2}data\/rounds.json\n.*NO VERDICT: the site may be cached.*clone/s);
  expect(stdout).not.toContain("FAILED");
});

test("a false site is false, also on a host that knows no path with a query", async () => {
  const { older, newer, server, url } = await servedAfterARound();
  newer.write("data/rounds.json", older.text("data/rounds.json"));
  server.fail("/", ({ query }) => (query.size > 0 ? { status: 404 } : undefined));
  const { ok, stale, discrepancies } = await check(url);
  expect({ ok, stale }).toEqual({ ok: false, stale: [] });
  expect(discrepancies.join()).toContain("round 2 is missing, though ledger line");
});

test("a 429 is waited out", async () => {
  const { server, url } = await servedAfterARound();
  server.fail("/bench/data/rounds.json", { status: 429, headers: { "retry-after": "2" } }, 1);
  const waitsMs = [];
  expect((await check(url, { onProgress: (_done, _total, waitMs) => waitMs && waitsMs.push(waitMs) })).ok).toBe(true);
  const [refused, repeated] = server.requestsTo("/bench/data/rounds.json");
  expect(repeated.atMs - refused.atMs).toBeGreaterThan(1900);
  expect(waitsMs).toHaveLength(1);
});

test.each([
  ["too long a wait", "901"],
  ["a wait every time", "0"],
])("a server that asks for %s is given up", async (_, seconds) => {
  const { server, url } = await serve(home.site);
  server.fail("/", { status: 429, headers: { "retry-after": seconds } });
  await expect(check(url)).rejects.toThrow("HTTP 429. Pitboss tries a file 8 times, and waits 15 minutes in all");
});

/** It unpacks to that many megabytes of spaces. */
function gzipBomb(megabytes: number) {
  const raw = Buffer.concat(Array(megabytes).fill(gzipSync(Buffer.alloc(1_000_000, " "))));
  return { raw, headers: { "content-encoding": "gzip" } };
}

test("a gzip bomb is refused at the limit of one file, by a program with less memory than that", async () => {
  const { server, url } = await serve(home.site);
  server.fail("/", gzipBomb(2000));
  const peak = "process.on('exit', () => console.log(process.resourceUsage().maxRSS))";
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(peak)}` };
  const { stderr, stdout: peakKilobytes } = await pitboss(["verify", url], { env });
  expect(stderr).toContain("methodology.json: the reply is over the limit of 400000000 bytes");
  expect(Number.parseInt(peakKilobytes, 10)).toBeLessThan(400_000);
});

test("one under that limit is refused before it is parsed", async () => {
  const { server, url } = await serve(home.site);
  server.fail("/bench/data/methodology.json", gzipBomb(11));
  expect(JSON.stringify(await check(url))).toContain("methodology.json has a value of over 10000000 bytes");
});

test("files that pass their limit together are refused by its size, and a retried file counts once", async () => {
  const { server, url } = await serve(home.site);
  server.fail("/", gzipBomb(1));
  const download = new Download(url.slice(0, -1), scratchDir(), { env: {}, onProgress() {} });
  const allowance = { fileBytes: 1_000_000, totalBytes: 2_000_000, usedBytes: 0 };
  for (const path of ["a", "a", "b"]) await download.files([path], allowance);
  await expect(download.files(["c"], allowance)).rejects.toThrow("past the limit of 2000000 bytes");
});
