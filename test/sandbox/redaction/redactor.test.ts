import fc from "fast-check";
import { expect, test } from "vitest";
import { Redactor } from "../../../src/sandbox/redaction/redactor.js";
import { secretsAmong } from "../../../src/sandbox/redaction/roster-secrets.js";

const key = "dummy-4fJ9qLw2Zr7TnB5xKc8VhD3mYp6GsA1e";
const awkward = 'p"a/ss w\\ord+é';

const redactorOf = (...secrets: string[]) => new Redactor(secrets);

test.each([
  [`key=${key}, again ${key}.`, "key=[redacted], again [redacted]."],
  [`${key.slice(0, 20)}\n${key.slice(20)}`, "[redacted]\n[redacted]"],
  [`it is ${awkward}`, "it is [redacted]"],
  [String.raw`{"k":"p\"a/ss w\\ord+é"}`, '{"k":"[redacted]"}'],
  [String.raw`{"k":"p\"a\/ss w\\ord+é"}`, '{"k":"[redacted]"}'],
  ["?k=p%22a%2Fss%20w%5Cord%2B%C3%A9&", "?k=[redacted]&"],
  ["?k=p%22a%2Fss+w%5Cord%2B%C3%A9&", "?k=[redacted]&"],
  ["a dummy- key, $& and 123 stay", "a dummy- key, $& and 123 stay"],
])("%s becomes %s", (text, expected) => {
  expect(redactorOf(key, awkward, "123", "").redact(text)).toBe(expected);
});

test("a secret is removed wherever it stands, and the rest is untouched", () => {
  const secrets = fc.stringMatching(/^[A-Z0-9]{6,60}$/);
  const prose = fc.stringMatching(/^[ .,é]{0,30}$/);
  fc.assert(
    fc.property(secrets, prose, prose, (secret, before, after) => {
      expect(redactorOf(secret).redact(before + secret + after)).toBe(`${before}[redacted]${after}`);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(["", "K", "K=", "KEY="])("base64 of the secret after %j no longer decodes to it", (prefix) => {
  for (const encoding of ["base64", "base64url"] as const) {
    const clean = redactorOf(`${key}???>>>`).redact(Buffer.from(`${prefix}${key}???>>>\n`).toString(encoding));
    expect(clean).toMatch(/^.{0,6}\[redacted\].{0,6}$/);
  }
});

test.each([
  ["backwards", "esrohtcerroc"],
  ["in hex", "636f7272656374686f727365"],
  ["in capital hex", "636F7272656374686F727365"],
  ["as xxd groups it", "636f 7272 6563 7468 6f72 7365"],
  ["as xxd groups it after one byte", "63 6f72 7265 6374 686f 7273 65"],
])("a secret is removed %s", (_, form) => {
  expect(redactorOf("correcthorse").redact(`(${form})`)).toBe("([redacted])");
});

test("a short secret is removed only as a word, and no secret is looked for in a mark", () => {
  const text = "pin 4821, market 548210, price 0.4821, 0xa4821f, 1 redact";
  expect(redactorOf("4821", "1", "redact", "dacted").redact(text)).toBe(
    "pin [redacted], market 548210, price 0.4821, 0xa4821f, 1 [redacted]",
  );
});

const hook = "https://hooks.example/services/T0/B0/Zr7TnB5xKc8VhD3mYp6G";

test.each([
  ["http://127.0.0.1:38509/backend-api", "http://127.0.0.1:39100/markets http://127.0.0.1:38509/other /backend-api"],
  ["http://127.0.0.1:3850", "http://127.0.0.1:38509/markets"],
  ["https://api.example.com", "https://api.example.com.au/ https://api.example.community"],
  ["gateway.example.com:8443", "gateway.example.com:9000"],
  ["/opt/agents/mine/lib", "/opt/agents/mine/bin"],
  ["--url https://api.example.com/v1 --quiet", "https://api.example.org/v1"],
  ["https://api.example.com/v1?version=2026-10-13", "on 2026-10-13"],
  [hook, "https://hooks.example/services/T0/B0/other"],
])("%s is removed whole, and leaves %s", (address, others) => {
  const { redact } = redactorOf(address);
  expect(redact(`"${address}". ${others}`)).toBe(`"[redacted]". ${others}`);
  expect(redact(encodeURIComponent(address))).toBe("[redacted]");
  expect(redact(encodeURIComponent(others))).toBe(encodeURIComponent(others));
});

test.each([
  [hook, "Zr7TnB5xKc8VhD3mYp6G"],
  ["https://hooks.example/services/T0/B0/token", "/services/T0/B0/token"],
  ["https://push.example/mysecrettopic", "mysecrettopic"],
  ["postgres://me:sun%40shine@db:5432/bets", "sun@shine"],
  ["http://me:pw@proxy:3128", "me:pw"],
  ["https://api.example/v1?key=sunshine&page=2", "sunshine"],
  ["https://eo1x9kq2ab.hooks.example/", "eo1x9kq2ab"],
  [`/${key}`, key.slice(3, 25)],
])("of %s, the part %s is removed by itself", (address, part) => {
  expect(redactorOf(address).redact(`(${part})`)).toBe("([redacted])");
});

test("no cut leaves a part of a secret", () => {
  const redactor = redactorOf("QWERTYUIOPASDFGHJKLZXCVBNM", "ZYXWVUTSRQPONML");
  const text = `${".".repeat(20)}QWERTYUIOPASDFGHJKLZXCVBNM....ZYXWVUTSRQPONML${".".repeat(20)}`;
  for (let most = 1; most <= text.length; most++) {
    expect(redactor.redactStart(text, most) + redactor.redactEnd(text, most)).not.toMatch(/[A-Z]/);
  }
});

test.each([
  ["MODE", "production", false],
  ["MAX_TOKENS", "100000", false],
  ["LANG", "en_US.UTF-8", false],
  ["ANTHROPIC_MODEL", "claude-fable-5-1", false],
  ["PYTHONPATH", "/opt/mine/lib", false],
  ["ANTHROPIC_BASE_URL", "http://127.0.0.1:8080/v1", false],
  ["HTTPS_PROXY", "http://me:pw@proxy:3128", true],
  ["HOOK", "https://hooks.example/T0/B1/xyz", true],
  ["DB_PASSWORD", "sunshine", true],
  ["MODEL_API_KEY", "123456", true],
  ["ANYTHING", "hunter2x", true],
])("%s=%s is a secret: %s", (name, value, secret) => {
  expect(secretsAmong({ [name]: value })).toEqual(secret ? [value] : []);
});
