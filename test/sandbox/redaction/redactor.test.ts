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
  ["a dummy- key, $& and 12345 stay", "a dummy- key, $& and 12345 stay"],
])("%s becomes %s", (text, expected) => {
  expect(redactorOf(key, awkward, "12345", "").redact(text)).toBe(expected);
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
