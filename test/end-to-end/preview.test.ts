import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { siteAt } from "../engine/publish/export/site.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";

async function preview(args: string[], options = {}) {
  const child = pitboss(["preview", "--port", "0", ...args], options);
  onTestFinished(() => void child.kill("SIGKILL"));
  const [said] = await once(child.stdout, "data");
  const stop = async () => {
    child.kill("SIGINT");
    return (await child).exitCode;
  };
  return { url: /http:[^\s"]+/.exec(said.toString())?.[0] ?? "", stop };
}

test("with no home, preview serves a rehearsal's site, and leaves nothing behind", async () => {
  const [user, temporary] = [scratchDir(), scratchDir()];
  const { url, stop } = await preview([], { env: { HOME: user, TMPDIR: temporary } });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(url)).text()).toMatch(/Rehearsal\..*resolved questions/s);
  expect(await stop()).toBe(0);
  expect([readdirSync(user), readdirSync(temporary)]).toEqual([[], []]);
}, 300_000);

test("a home's site is served as files alone, and is exported with pages only if the configuration asks", async () => {
  const [home, site] = [scratchDir(), siteAt()];
  await pitboss(["rehearse", "--headless", "--days", "1", "--home", home], { reject: true });
  const { url, stop } = await preview(["--home", home, "--json"]);
  const { headers } = await fetch(`${url}transcripts/1/coin.txt`, { headers: { range: "bytes=9-2" } });
  expect([headers.get("content-type"), headers.get("x-content-type-options")]).toEqual([
    "text/plain; charset=utf-8",
    "nosniff",
  ]);
  const statusOf = async (options) => (await once(get(url, options), "response"))[0].resume().statusCode;
  expect(await statusOf({ path: "/../../pitboss.db" })).toBe(404);
  expect(await statusOf({ headers: { host: "rebound.example" } })).toBe(421);
  const second = await pitboss(["preview", "--home", home, "--port", new URL(url).port]);
  expect([second.exitCode, second.stderr]).toEqual([1, expect.stringContaining("Choose another with --port")]);
  const served = await (await fetch(`${url}rounds/1.html`)).text();
  expect(await stop()).toBe(0);

  await pitboss(["export", "--home", home, "--out", site.dir], { reject: true });
  expect(site.files()).not.toContain("index.html");
  writeFileSync(
    join(home, "pitboss.toml"),
    '[publish]\npages = true\n[venue]\nkind = "agentpit"\nurl = "http://127.0.0.1:1"',
  );
  site.write("data.html", "Mine");
  const { stdout } = await pitboss(["export", "--home", home, "--out", site.dir], { reject: true });
  expect(stdout).toContain("Left alone, since Pitboss did not write what is there: data.html.");
  expect(site.text("rounds/1.html")).toBe(served);
  expect((await pitboss(["verify", site.dir])).stdout).toMatch(/the site's pages.*are not checked.*\nOK/s);
});
