// No test here starts a private network or contacts a server.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { endpointOf } from "../../src/contract/endpoint.js";
import { openRunner } from "../../src/sandbox/open-runner.js";
import { contestantWith, play, runnerOptions } from "../support/runner.js";
import { scratchDir } from "../support/scratch.js";

function diagnose(fields, env = {}, network = "shared") {
  const contestant = contestantWith({ command: ["true"], env: Object.keys(env), ...fields });
  return openRunner(runnerOptions({ env, network })).agent(contestant).diagnose(new AbortController().signal);
}

test.skipIf(!existsSync("/usr/bin/java"))("the system's Java works, with its security settings", async () => {
  const command = ["/usr/bin/java", "-XshowSettings:security", "-version"];
  expect(await play(contestantWith({ command }))).toMatchObject({ exit: "finished" });
  const keytool = ["keytool", "-list", "-cacerts", "-storepass", "changeit"];
  expect((await play(contestantWith({ command: keytool }))).answer).toContain("trustedCertEntry");
  expect(await diagnose({ command })).toBeNull();
});

test.each(["command", "claude"])(
  "a %s contestant is told of a file that a variable names and no mount shows",
  async (cli) => {
    const file = join(scratchDir(), "ours.pem");
    writeFileSync(file, "");
    expect(await diagnose({ cli }, { NODE_EXTRA_CA_CERTS: file })).toMatchObject({
      ok: false,
      detail: `${file}, which NODE_EXTRA_CA_CERTS needs, is not visible in the sandbox.`,
      remedy: expect.stringContaining(`add "${file}" to \`mounts\``),
    });
    expect(await diagnose({ cli, mounts: [file] }, { NODE_EXTRA_CA_CERTS: file })).toBeNull();
  },
);

test.each([
  ["OPENAI_BASE_URL", "http://127.0.0.1:11434/v1", "127.0.0.1:11434"],
  ["ANTHROPIC_BASE_URL", "https://localhost/secret-path", "localhost:443"],
  ["HTTPS_PROXY", "http://user:secret@192.168.77.7:3128", "192.168.77.7:3128"],
  ["https_proxy", "10.9.8.7:3128", "10.9.8.7:3128"],
  ["ALL_PROXY", "socks5://[fd12::7]", "[fd12::7]:1080"],
])("%s=%s needs an `allow` on a private network", async (name, value, server) => {
  const env = { [name]: value };
  const check = await diagnose({ cli: "codex", allow: [endpointOf("127.0.0.1:1")] }, env, "private");
  expect(check).toMatchObject({ ok: false, remedy: `Under [contestants.mine], add "${server}" to \`allow\`.` });
  expect(check.detail).not.toContain("secret");
  expect(await diagnose({ allow: [endpointOf(server)] }, env, "private")).toBeNull();
  expect(await diagnose({}, env, "shared")).toBeNull();
});

test("so does a URL in the command, and a public one does not", async () => {
  const calling = (url: string) => diagnose({ command: ["true", `--url=${url}`] }, {}, "private");
  expect(await calling("http://127.0.0.1:8000")).toMatchObject({ detail: expect.stringContaining("127.0.0.1:8000") });
  expect(await calling("https://198.51.100.7")).toBeNull();
});

test("any name for loopback needs the one `allow`, and the remedy gives one that the configuration takes", async () => {
  const allow = [endpointOf("127.0.0.1:11434")];
  for (const OLLAMA_HOST of ["0.0.0.0:11434", "http://[::1]:11434"]) {
    expect(await diagnose({ allow }, { OLLAMA_HOST }, "private")).toBeNull();
    expect((await diagnose({}, { OLLAMA_HOST }, "private")).remedy).toContain('add "127.0.0.1:11434"');
  }
});

test("a server behind an allowed proxy needs no `allow`, unless NO_PROXY may except it", async () => {
  const env = { BASE_URL: "http://192.168.77.7", HTTP_PROXY: "http://10.9.8.7:3128" };
  const allow = [endpointOf("10.9.8.7:3128")];
  expect(await diagnose({ allow }, env, "private")).toBeNull();
  expect((await diagnose({}, env, "private")).remedy).toContain("10.9.8.7:3128");
  expect((await diagnose({ allow }, { ...env, NO_PROXY: "192.168.77.7" }, "private")).remedy).toContain("192.168.77.7");
});

test("a path is also found after an option's `=`, and in a list", async () => {
  const [shown, hidden] = [scratchDir(), scratchDir()];
  expect((await diagnose({ command: ["true", `--config=${hidden}`] })).detail).toContain(hidden);
  expect((await diagnose({ mounts: [shown] }, { PYTHONPATH: `${shown}:${hidden}` })).detail).toContain(hidden);
});
