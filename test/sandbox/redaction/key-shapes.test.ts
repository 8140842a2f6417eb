import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Redactor } from "../../../src/sandbox/redaction/redactor.js";

const { redact } = new Redactor([]);
const random = (length: number) => "4fJ9qLw2Zr7TnB5xKc8VhD3mYp6GsA1e".repeat(4).slice(0, length);
const digest = (seed: number, encoding: "hex" | "base64" | "base64url") =>
  createHash("sha256").update(String(seed)).digest(encoding);

test.each([
  `sk-ant-api03-${random(40)}-_${random(51)}AA`,
  `sk-proj-${"a".repeat(16)}`,
  `sk-${digest(1, "hex").slice(0, 32)}`,
  `xai-${random(80)}`,
  `AIzaSy${random(12)}-${random(20)}`,
  `ghp_${random(36)}`,
  `github_pat_${random(22)}_${random(59)}`,
  `xoxb-1234567890-1234567890-${random(24)}`,
  `sk_live_${random(24)}`,
  `AKIA${random(16).toUpperCase()}`,
  `123456789:AA${random(33)}`,
  `eyJ${random(17)}.eyJ${random(40)}.${random(43)}`,
])("%s is removed, though nobody named it", (key) => {
  const bytes = Buffer.from(`MINE=${key}`);
  expect(redact(`MINE=${key}, "a\\n${key}"`)).toBe('MINE=[redacted], "a\\n[redacted]"');
  expect(redact(`(${[...key].reverse().join("")})`)).toBe("([redacted])");
  expect(redact(bytes.toString("hex"))).toBe("[redacted]");
  expect(redact(bytes.toString("base64"))).toMatch(/^\[redacted\]=*$/);
});

test.each([
  ["NEWS_API_KEY=", "0a1b2c3d4e5f", ""],
  ['export DB_PASSWORD="', "correct!horse", '"'],
  ["PRIVATE_KEY=", `0x${digest(2, "hex")}`, "\\nNEXT=1"],
  ["postgres://", "me:sunshine", "@db/bets"],
  ["-H 'Authorization: Bearer ", random(20), "'"],
  ["https://hooks.slack.com/services/", `T0/B0/${random(24)}`, ""],
  ["-----BEGIN PRIVATE KEY-----\n", `${random(64)}\n${random(9)}=\n`, "-----END PRIVATE KEY-----"],
])("after %j, a secret of no shape is removed", (before, secret, after) => {
  expect(redact(before + secret + after)).toBe(`${before}[redacted]${after}`);
});

test.each([
  "sk-telecom-vs-gen-g-2026-10-13 lol-sk-g2-2026-10-13-game-1 SK-Slavia-Praha sk-Slavia-Praha-vs-Plzen-2026",
  "will-xai-release-grok-5-before-2027 xai-valuation-above-200-billion-in-2026",
  `task-${random(30)} risk-${digest(3, "hex")} npm_config_user_agent_string hf_hub_download_timeout`,
  `TOKEN=${"7132104567".repeat(7)} YES_TOKEN=0x${digest(4, "hex")} token_id=${"52114319".repeat(9)}`,
  'API_KEY=$MY_API_KEY API_KEY=os.environ["KEY"] Authorization: Bearer $SOME_LONG_VARIABLE',
  "http://127.0.0.1:9100/markets?by=me@example.org https://example.org:8443/@someone",
])("%s stays", (text) => {
  expect(redact(text)).toBe(text);
});

test("hashes stay, and so do the sample markets", () => {
  const hashes = Array.from({ length: 1000 }, (_, seed) =>
    [`0x${digest(seed, "hex")}`, digest(seed, "base64"), digest(seed, "base64url")].join(" "),
  );
  const text = hashes.join("\n") + readFileSync("data/rehearsal.jsonl", "utf8");
  expect(redact(text)).toBe(text);
});
