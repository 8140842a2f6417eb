import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { findVendorCli } from "../../../src/sandbox/vendors/shared/install/find-cli.js";
import { resolveInstall } from "../../../src/sandbox/vendors/shared/install/resolve-install.js";
import { play } from "../../support/runner.js";
import { scratchDir } from "../../support/scratch.js";
import { checkOf, put, scriptOf, standIn } from "./stand-in.js";

describe("finding a CLI", () => {
  test("tries the PATH, then installers' folders, then the newest Node of nvm", () => {
    const home = scratchDir();
    const places = ["path", ".local/bin", ".nvm/versions/node/v20.10.0/bin", ".nvm/versions/node/v20.9.0/bin"];
    const env = { HOME: home, PATH: `:relative:${home}/path` };
    for (const program of places.map((dir) => put(join(home, dir, "codex"), ""))) {
      expect(findVendorCli("codex", null, env)).toBe(program);
      rmSync(program);
    }
    expect(findVendorCli("codex", null, env)).toBeNull();
  });

  test("does not fall back from a configured executable", () => {
    const { env, home } = standIn("claude", "");
    expect(findVendorCli("claude", join(home, "missing"), env)).toBeNull();
    expect(findVendorCli("claude", home, env)).toBeNull();
  });
});

describe("an npm install", () => {
  /** As `npm install -g` lays it out under nvm. */
  function npmInstall(cli: string, name: string, platformFiles: Record<string, string | Buffer>) {
    const home = scratchDir();
    const prefix = join(home, ".nvm/versions/node/v22.1.0");
    const dir = join(prefix, "lib/node_modules", name);
    const platformDir = join(dir, "node_modules", `${name}-linux-${process.arch}`);
    put(join(dir, "package.json"), { name, version: "1.2.3" });
    mkdirSync(join(prefix, "bin"));
    symlinkSync(put(join(dir, "bin/launcher"), ""), join(prefix, "bin", cli));
    for (const [path, content] of Object.entries(platformFiles)) put(join(platformDir, path), content);
    return { env: { HOME: home }, dir, platformDir };
  }

  test("of Claude gives its native binary alone", async () => {
    const { env, platformDir } = npmInstall("claude", "@anthropic-ai/claude-code", { claude: "" });
    expect(await resolveInstall("claude", null, env)).toMatchObject({
      mount: { source: join(platformDir, "claude"), target: "/opt/cli/claude" },
      version: "1.2.3",
    });
  });

  test("of Codex gives its binary with the helpers around it", async () => {
    const tree = `vendor/${process.arch === "arm64" ? "aarch64" : "x86_64"}-unknown-linux-musl`;
    const files = { [`${tree}/bin/codex`]: "", [`${tree}/codex-package.json`]: "{}" };
    const { env, platformDir } = npmInstall("codex", "@openai/codex", files);
    expect(await resolveInstall("codex", null, env)).toMatchObject({
      path: "/opt/cli/bin/codex",
      mount: { source: join(platformDir, tree) },
    });
  });

  test("of Gemini gives its package", async () => {
    const { env, dir } = npmInstall("gemini", "@google/gemini-cli", {});
    expect((await resolveInstall("gemini", null, env)).mount.source).toBe(dir);
  });

  test("of Grok is unpacked once", async () => {
    const { env, platformDir } = npmInstall("grok", "@xai-official/grok", { "bin/grok.br": brotliCompressSync("ELF") });
    const [first, second] = await Promise.all([resolveInstall("grok", null, env), resolveInstall("grok", null, env)]);
    put(join(platformDir, "bin/grok.br"), "no longer an archive");
    expect([second, await resolveInstall("grok", null, env)]).toEqual([first, first]);
    expect(readFileSync(first.mount.source, "utf8")).toBe("ELF");
  });

  test("of Grok that is damaged leaves nothing to be run", async () => {
    const { env } = npmInstall("grok", "@xai-official/grok", { "bin/grok.br": "damaged" });
    await expect(resolveInstall("grok", null, env)).rejects.toThrow("Cannot unpack");
    await expect(resolveInstall("grok", null, env)).rejects.toThrow("Cannot unpack");
  });
});

describe("a CLI under the hidden home", () => {
  test("runs, with its version, and sees nothing that lies beside it", async () => {
    const { contestant, env, home, program } = standIn("grok", "");
    rmSync(program);
    put(join(home, ".grok/bin/notes"), "private");
    put(join(home, ".grok/bin/grok"), scriptOf(`ls -A /opt/cli >&2; ls ${home} 2>/dev/null`));
    const run = await play(contestant, { env });
    expect(run.events).toEqual([{ kind: "stderr", text: "grok" }]);
    expect(run.cliVersion).toBe("9.8.7");
  });

  test("is bound alone if its tree holds the login", async () => {
    const home = scratchDir();
    const program = put(join(home, ".codex/bin/codex"), "");
    put(join(dirname(program), "../codex-package.json"), {});
    expect((await resolveInstall("codex", program, { HOME: home })).mount.source).toBe(program);
  });

  test("that gives no version passes its check, which says that the minimum is unchecked", async () => {
    const { contestant, env, program } = standIn("agy", "");
    const result = JSON.stringify({ event: "result", result: { status: "SUCCESS" } });
    put(program, `#!/bin/bash\n[ "$1" = --version ] && exit 1\nbench market >/dev/null; echo '${result}'`);
    expect((await checkOf(contestant, { env })).check).toMatchObject({
      ok: true,
      detail: expect.stringContaining("It gave no version, so make sure of 1.5.0 or later."),
    });
  });

  test("is asked for its version again after an update, and refused while too old", async () => {
    const { contestant, env, program } = standIn("agy", "");
    put(program, scriptOf("", "1.4.11"));
    expect((await checkOf(contestant, { env })).check).toMatchObject({
      cause: "sandbox",
      detail: "agy 1.4.11 is too old: Pitboss needs 1.5.0 or later.",
    });
    put(program, scriptOf("", "1.10.0"));
    expect((await play(contestant, { env })).cliVersion).toBe("1.10.0");
  });
});
