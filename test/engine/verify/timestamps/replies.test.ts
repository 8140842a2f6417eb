import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { httpLimits } from "../../../../src/engine/base/http/http.js";
import { openAuthority } from "../../../../src/engine/verify/timestamps/open-authority.js";
import { BadReply } from "../../../../src/engine/verify/timestamps/read-reply.js";
import { ReplyChecker } from "../../../../src/engine/verify/timestamps/reply-checker.js";
import { readRoots, shippedRoots } from "../../../../src/engine/verify/timestamps/roots.js";
import { outsideData, testWithOutsideData } from "../../../support/outside-data.js";
import { scratchDir } from "../../../support/scratch.js";
import { type AuthorityOptions, TimestampAuthority } from "../../../support/servers/timestamp-authority.js";

const line = '{"seq":1}';
const never = new AbortController().signal;

async function serving(options?: AuthorityOptions, limits = httpLimits) {
  const authority = await new TimestampAuthority(options).start();
  onTestFinished(() => authority.stop());
  const ask = (root = authority.rootFile) =>
    openAuthority({ key: "ours", url: authority.url, root }, {}, limits)(line, never);
  return { authority, ask };
}

test.each([
  { key: "rsa", ess: "sha1" },
  { key: "ecdsa", ess: "sha256" },
] as const)("a stamp by $key is taken, and OpenSSL accepts it", async (options) => {
  const { authority, ask } = await serving(options);
  const beforeMs = Math.floor(Date.now() / 1000) * 1000;
  const { reply, timeMs } = await ask();
  expect(timeMs).toBeGreaterThanOrEqual(beforeMs);
  expect(timeMs).toBeLessThanOrEqual(Date.now());
  expect(new ReplyChecker(readRoots(authority.rootFile)).check(reply, line).latestMs).toBe(timeMs + 500);
  writeFileSync(join(authority.dir, "kept"), reply);
  writeFileSync(join(authority.dir, "line"), line);
  const { stdout } = await execa({ cwd: authority.dir })`openssl ts -verify -in kept -data line -CAfile root.pem`;
  expect(stdout).toBe("Verification: OK");
});

describe("on receipt, a reply is refused", () => {
  const otherBytes = (length: number) => new Uint8Array(length).fill(7).buffer;
  test.each([
    [
      "stamps something else",
      (tsa, query) =>
        tsa.replyChanged(query, (request) =>
          Object.assign(request.messageImprint.hashedMessage, { buffer: otherBytes(32) }),
        ),
    ],
    [
      "nonce is wrong",
      (tsa, query) => tsa.replyChanged(query, (request) => Object.assign(request, { nonce: otherBytes(9) })),
    ],
    [
      "nonce is wrong",
      (tsa, query) => tsa.replyChanged(query, (request) => Object.assign(request, { nonce: undefined })),
    ],
    [
      "lacks its signer's certificate",
      (tsa, query) => tsa.replyChanged(query, (request) => Object.assign(request, { certReq: false })),
    ],
    [
      "refuses a stamp (status 2)",
      (tsa, query) => tsa.replyChanged(query, (request) => Object.assign(request, { reqPolicy: "1.2.9" })),
    ],
    ["is cut short", (tsa, query) => tsa.reply(query).subarray(0, -20)],
    ["is cut short, or is not a timestamp", (tsa, query) => Buffer.concat([tsa.reply(query), Buffer.of(0)])],
    ["is not a timestamp", () => Buffer.from("<html>Sign in to the Wi-Fi</html>")],
    ["over the limit of 65536 bytes", () => Buffer.alloc(1_000_000)],
    ["HTTP 503", () => 503],
  ])("with: %s", async (words, respond) => {
    const { authority, ask } = await serving();
    authority.respond = (query) => respond(authority, query);
    await expect(ask()).rejects.toThrow(words);
    expect(authority.queries).toHaveLength(1);
  });

  test("that does not come in time", async () => {
    const { authority, ask } = await serving({}, { ...httpLimits, timeoutMs: 100 });
    authority.respond = () => "hang";
    await expect(ask()).rejects.toThrow("no reply within 0.1 s");
  });

  test("under another root, even one of the same name", async () => {
    const { ask } = await serving();
    await expect(ask(new TimestampAuthority().rootFile)).rejects.toThrow("not signed under the authority's root");
  });
});

describe("a well-signed token", () => {
  const attested = (options: AuthorityOptions, timeMs = Date.now(), signOptions?: string) => {
    const authority = new TimestampAuthority(options);
    return new ReplyChecker(readRoots(authority.rootFile)).check(
      authority.stampAt(line, timeMs, signOptions).reply,
      line,
    );
  };
  const unfit = "not for timestamps alone";

  test("is sound with a fit signer", () => expect(attested({}).root).toBe("root"));
  test("is unrooted if its issuer is no CA", () =>
    expect(attested({ issuer: "basicConstraints=critical,CA:FALSE" }).root).toBeNull());
  test.each([
    [{ signer: "extendedKeyUsage=critical,serverAuth" }, unfit],
    [{ signer: "extendedKeyUsage=timeStamping" }, unfit],
    [{ signer: "extendedKeyUsage=critical,timeStamping,serverAuth" }, unfit],
    [{ signer: "basicConstraints=CA:FALSE" }, unfit],
    [{ signer: "extendedKeyUsage=critical,timeStamping keyUsage=keyEncipherment" }, unfit],
    [{ signer: "extendedKeyUsage=critical,timeStamping 1.2.3.5=critical,ASN1:NULL" }, "constraint"],
    [{ issuer: "basicConstraints=critical,CA:TRUE nameConstraints=permitted;DNS:example.org" }, "constraint"],
    [{ root: "basicConstraints=critical,CA:TRUE,pathlen:0" }, "longer than an issuer allows"],
  ])("is refused with %j", (options, words) => expect(() => attested(options)).toThrow(words));
  test.each([
    ["-md sha256", "does not name its signer's certificate"],
    ["-cades -md sha1", "uses a hash other than"],
    ["-cades -md sha256 -keyid", "false signature"],
  ])("is refused if signed with %s", (signOptions, words) =>
    expect(() => attested({}, Date.now(), signOptions)).toThrow(words),
  );
  test("is refused if it is dated before its certificates", () => {
    expect(() => attested({}, Date.parse("2020-01-01"))).toThrow("not valid at its time");
  });
});

test("no changed byte moves a stamp's time, or gives anything but a verdict", async () => {
  const { authority, ask } = await serving();
  const { reply, timeMs } = await ask();
  const checker = new ReplyChecker(readRoots(authority.rootFile));
  const property = fc.property(fc.noBias(fc.nat(reply.length - 1)), fc.integer({ min: 1, max: 255 }), (at, flip) => {
    const changed = Buffer.from(reply);
    changed[at] ^= flip;
    let verdict: unknown;
    try {
      verdict = checker.check(changed, line).timeMs;
    } catch (error) {
      verdict = error;
    }
    return verdict === timeMs || verdict instanceof BadReply;
  });
  fc.assert(property, { seed: 3, numRuns: 400 });
});

test("the shipped roots have the fingerprints that their authorities publish", () => {
  expect(shippedRoots().map((root) => root.fingerprint256.replaceAll(":", "").toLowerCase())).toEqual([
    "552f7bdcf1a7af9e6ce672017f4f12abf77240c78e761ac203d1d9d20ac89988",
    "e793c9b02fd8aa13e21c31228accb08119643b749c898964b1746d46c3d4cbd2",
    "a6379e7cecc05faa3cbf076013d745e327bbbaa38c0b9af22469d4701d18aabc",
  ]);
});

test("a root file reads as people save it, and a wrong one is named", () => {
  const [root] = shippedRoots();
  const file = join(scratchDir(), "root.pem");
  writeFileSync(file, `\ufeffA comment\r\n\r\n${String(root).replaceAll("\n", "\r\n")}`);
  expect(readRoots(file).map(String)).toEqual([String(root)]);
  writeFileSync(file, `\n${String(root).replace("MII", "")}`);
  expect(() => readRoots(file)).toThrow(`${file}, line 2: this certificate is damaged`);
  writeFileSync(file, "");
  expect(() => readRoots(file)).toThrow("holds no certificate");
});

testWithOutsideData("the replies of real authorities get their known verdicts", () => {
  const verdictOn = (name: string, roots = readRoots(outsideData(`timestamps/${name}/root.pem`))) => {
    const read = (file: string) => readFileSync(outsideData(`timestamps/${name}/${file}`));
    const { timeMs, root } = new ReplyChecker(roots).check(read("reply.tsr"), read("data"));
    return root !== null && Math.floor(timeMs / 1000);
  };
  const times = {
    digicert: 1753830829,
    "digicert-2018": 1525891698,
    sectigo: 1783713757,
    freetsa: 1783739282,
    identrust: 1741683128,
    "sigstore-staging": 1746791935,
    globalsign: 1631887750,
  };
  for (const [name, time] of Object.entries(times)) expect(verdictOn(name), name).toBe(time);
  for (const name of ["digicert", "sectigo", "freetsa"])
    expect(verdictOn(name, shippedRoots()), name).toBe(times[name]);
  expect(verdictOn("identrust", shippedRoots())).toBe(false);
  expect(() => verdictOn("apple")).toThrow("uses a hash other than");
  expect(() => verdictOn("sigstore")).toThrow("lacks its signer's certificate");
});
