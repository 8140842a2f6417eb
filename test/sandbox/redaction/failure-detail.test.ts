import { expect, test } from "vitest";
import { Redactor } from "../../../src/sandbox/redaction/redactor.js";
import { Transcript } from "../../../src/sandbox/run/transcript.js";
import { adviceOf, evidenceWithRemedy, incidentDetail } from "../../../src/text/incidents.js";

const raw = String.raw;

function told(detail: string, secret = "unused-secret") {
  const ending = { answer: "", usage: {}, failure: { cause: "login", detail, resetsAtMs: null } };
  const evidence = new Transcript({}, new Redactor([secret])).cleaned(ending).failure.detail;
  return incidentDetail({ code: "self_check_failed", fix: "", evidence });
}

test.each([
  [raw`Error: "401\n\n Model: a\\n \u003cnone\u003e \"b\""`, 'Error: "401\n\n Model: a\n <none> "b""'],
  [raw`No file /srv/a\new\tools`, raw`No file /srv/a\new\tools`],
])("the detail %s is told as it was meant", (detail, words) => {
  expect(told(detail)).toBe(words);
});

test.each([
  ["hunter22", raw`"hunt\rer22"`, '"hunt er22"'],
  [raw`pa\nss\t12`, raw`"pa\nss\t12"`, '"[redacted]"'],
  [raw`pa\nss\t12`, raw`"pa\\nss\\t12"`, '"[redacted]"'],
  ['pa"ss12', raw`"pa\"ss12"`, '"[redacted]"'],
  ["pa<ss12", raw`"pa\\u003css12"`, '"[redacted]"'],
])("the secret %s is neither let through nor rebuilt from %s", (secret, detail, words) => {
  expect(told(detail, secret)).toBe(words);
});

test("a stored remedy is found by no wording, and a vendor's words are not taken for one", () => {
  const remedyOf = (evidence: string) => adviceOf({ code: "self_check_failed", fix: "Look.", evidence }).remedy;
  expect(evidenceWithRemedy("401", "Sign in.")).not.toContain("retry");
  expect(remedyOf(evidenceWithRemedy("401", "Sign in."))).toMatch(/^Sign in\. `pitboss retry`/);
  expect(remedyOf(evidenceWithRemedy("Pay me.\u2029401", null))).toMatch(/^Look\. /);
});
