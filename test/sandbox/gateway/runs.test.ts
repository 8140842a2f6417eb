// A stand-in for a CLI, in a real sandbox on a private network. Its vendor is a server on loopback.
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { credentialPlaceOf } from "../../../src/sandbox/diagnosis/credential-place.js";
import { Gateway } from "../../../src/sandbox/gateway/gateway.js";
import { planGateway } from "../../../src/sandbox/gateway/plan.js";
import { vendors } from "../../../src/sandbox/vendors/registry.js";
import { contestantWith, play, start } from "../../support/runner.js";
import { scratchDir } from "../../support/scratch.js";
import { printing, put, standIn } from "../vendors/stand-in.js";
import { key, startVendor } from "./harness.js";

const curl = 'curl -sS --cacert "$NODE_EXTRA_CA_CERTS" -H "x-api-key: $ANTHROPIC_API_KEY"';

async function entered(script: string, more: Record<string, string> = {}) {
  const vendor = await startVendor();
  const variables = { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: `${vendor.url}/own/`, ...more };
  const { contestant, env } = standIn("claude", script, { env: Object.keys(variables) });
  return {
    ...vendor,
    contestant,
    setup: { env: { ...env, ...variables }, network: "private" as const, hideKeys: true },
  };
}

test("the operator's own server gets the key under its base URL, and the sandbox has no copy of it", async () => {
  const script = `${curl} -d {} "$ANTHROPIC_BASE_URL/v1/messages" >&2; echo >&2; env | base64 -w0 | rev >&2`;
  const more = { COPY: `Bearer ${key}`, CLAUDE_CODE_OAUTH_TOKEN: "dummy-subscription" };
  const { contestant, setup, arrivals } = await entered(script, more);
  const run = await play(contestant, setup);
  const [reply, environment = ""] = run.textsOf("stderr");

  expect(reply).toBe("ok");
  expect(arrivals).toMatchObject([{ request: "POST /own/v1/messages", headers: { "x-api-key": key } }]);
  const variables = Buffer.from([...environment].reverse().join(""), "base64").toString();
  expect(variables).toContain("COPY=Bearer placeholder");
  expect(variables).not.toContain("dummy");
});

test("a path that gets no key is noted once, and at most ten are", async () => {
  const { contestant, setup } = await entered(`${curl} "$ANTHROPIC_BASE_URL/v1/files/"{1,1,2,3,4,5,6,7,8,9,10,11}`);
  const run = await play(contestant, setup);
  expect(run.unlistedRequests).toHaveLength(10);
  expect(run.textsOf("note")).toHaveLength(10);
  expect(run.textsOf("note")[1]).toMatch(/GET \S+\/own\/v1\/files\/2, so it was sent without the key/);
});

test("the agent cannot change what its CLI trusts, or where the vendor's name leads", async () => {
  const { contestant, setup } = await entered('for file in "$NODE_EXTRA_CA_CERTS" /etc/hosts; do chmod +w $file; done');
  const errors = (await play(contestant, setup)).textsOf("stderr");
  expect(errors).toEqual([expect.stringContaining("Read-only"), expect.stringContaining("Read-only")]);
});

test("an agent that passes the gateway's bounds cannot blame its vendor", async () => {
  const outage = `${printing("claude", "http-500")}exit 1`;
  const tooLarge = `${curl} -H "content-length: 99999999" -d {} "$ANTHROPIC_BASE_URL/v1/messages"\n`;
  const [honest, flooding] = [await entered(outage), await entered(tooLarge + outage)];
  expect((await play(honest.contestant, honest.setup)).failure?.cause).toBe("vendor-outage");
  const run = await play(flooding.contestant, flooding.setup);
  expect(run).toMatchObject({ exit: "crashed", failure: null });
  expect(run.textsOf("note")).toEqual([expect.stringContaining("over 64 MiB")]);
});

test("an outage says why the gateway could not connect, even if the CLI does not", async () => {
  const script = `${curl} -d {} "$ANTHROPIC_BASE_URL/v1/messages" >/dev/null\n${printing("claude", "http-500")}exit 1`;
  const { contestant, setup, server } = await entered(script);
  server.close();
  const { failure } = await play(contestant, setup);
  expect(failure).toMatchObject({ cause: "vendor-outage", detail: expect.stringMatching(/: ECONNREFUSED\. .*500/) });
});

test("a gateway that fails ends its run with the cause sandbox, and closes with it", async () => {
  const listenOn = vi.spyOn(Gateway.prototype, "listenOn");
  onTestFinished(() => listenOn.mockRestore());
  const { contestant, setup } = await entered("sleep 100");
  const run = await start(contestant, setup);
  const listener = listenOn.mock.lastCall?.[0];
  listener?.emit("error", new Error("accept ENOBUFS"));
  expect((await run.ending).failure).toMatchObject({ cause: "sandbox", detail: "The gateway failed: accept ENOBUFS" });
  expect(listener?.listening).toBe(false);
});

test.each([
  ["localhost:8080", "is not an http or https address"],
  [`https://own.invalid/${key}`, "holds a credential"],
  [`https://own.invalid/?key=${encodeURIComponent(key)}`, "holds a credential"],
  ["https://user:password@own.invalid", "holds a credential"],
])("the base URL %s stops the launch, and never leaves the key inside", async (ANTHROPIC_BASE_URL, problem) => {
  const { contestant, setup } = await entered("true", { ANTHROPIC_BASE_URL });
  await expect(play(contestant, setup)).rejects.toThrow(`ANTHROPIC_BASE_URL ${problem}`);
});

test("a base URL from secrets.env is redacted as the gateway spells it, and a placeholder is not", async () => {
  const more = { ANTHROPIC_BASE_URL: "https://acme7f3k9q2m.invalid/" };
  const { contestant, setup } = await entered("echo $ANTHROPIC_BASE_URL $ANTHROPIC_API_KEY >&2", more);
  const run = await play(contestant, { ...setup, secretNames: contestant.env });
  expect(run.textsOf("stderr")).toEqual(["[redacted] placeholder-for-anthropic-api-key"]);
});

describe("the sandbox's variables", () => {
  const planned = (variables: Record<string, string>) =>
    vendors.codex.api && planGateway(vendors.codex.api, { CODEX_API_KEY: key, ...variables }, {});

  test("send the vendor's names past a proxy", () => {
    const { variables } = planned({ HTTPS_PROXY: "http://proxy.lan:3128", NO_PROXY: "nas.lan" }) ?? {};
    expect(variables).toMatchObject({
      HTTPS_PROXY: "http://proxy.lan:3128",
      no_proxy: "nas.lan,api.openai.com,chatgpt.com",
    });
  });

  test("keep a base URL whose name the gateway can serve", () => {
    const OPENAI_BASE_URL = "https://models.example.org/openai/v1";
    const { variables, gateway } = planned({ OPENAI_BASE_URL }) ?? {};
    expect(variables).toMatchObject({ OPENAI_BASE_URL });
    expect(gateway?.routes[0]?.keyed).toContain("POST /openai/v1/responses");
  });

  test("trust the operator's own authority too, and get nothing else from its file", () => {
    const file = put(
      join(scratchDir(), "own.pem"),
      `-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n${rootCertificates[0]}\n`,
    );
    expect(planned({ CODEX_CA_CERTIFICATE: file })?.gateway.roots.ofCli).toEqual([rootCertificates[0]]);
  });
});

test.each([
  ["claude", "ANTHROPIC_API_KEY", true, "engine"],
  ["claude", "ANTHROPIC_API_KEY", false, "sandbox"],
  ["claude", "CLAUDE_CODE_OAUTH_TOKEN", true, "sandbox"],
  ["codex", "OPENAI_API_KEY", true, "engine"],
  ["codex", "LANG", true, "sandbox"],
  ["grok", "LANG", true, null],
  ["agy", "GEMINI_API_KEY", true, "sandbox"],
  ["command", "OPENAI_API_KEY", true, "sandbox"],
] as const)("the credential of %s with %s, when hide_keys is %s, is in the %s", (cli, name, hideKeys, place) => {
  const HOME = scratchDir();
  put(join(HOME, ".codex/auth.json"), {});
  expect(credentialPlaceOf(contestantWith({ cli, env: [name] }), hideKeys, { HOME, [name]: key }).place).toBe(place);
});
