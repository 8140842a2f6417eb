// A sceptic's check: the pages' own commands, pasted into a shell, against a plain static server.
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { dateOf } from "../../src/contract/units.js";
import { exportSite } from "../../src/engine/publish/export/export-site.js";
import { writePages } from "../../src/engine/publish/export/pages.js";
import { readSnapshot } from "../../src/engine/publish/jobs/read-snapshot.js";
import { replayHome } from "../cli/replay-home.js";
import { siteAt } from "../engine/publish/export/site.js";
import { mondayMs } from "../engine/verify/stamped-home.js";
import { bet, forecastAll } from "../simulation/world/agents.js";
import { day, hour, World } from "../simulation/world/world.js";
import { publisher } from "../support/invented-record.js";
import { pitbossProgram } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { TimestampAuthority } from "../support/servers/timestamp-authority.js";
import { languages, type Site, siteOf, steadyRecord, unescaped, wordsOf } from "./sites.js";

const dates = [0, 1, 2].map((days) => dateOf(mondayMs + days * day));
const [oldest, , newest] = dates;
const sitePath = "/labs/it's;$(false)/";
const served = siteAt();
const [site, nameless] = [sitePath, "/nameless/"].map((path) => siteAt(join(served.dir, path)));
const roots = siteAt();
const offline = { npm_config_offline: "true", npm_config_audit: "false", npm_config_update_notifier: "false" };
const notFound = [];
// The authorities' certificates start now, so play is still to come, and the reader's clock must be later yet.
roots.write("later.cjs", `const { now } = Date; Date.now = () => now() + ${mondayMs + 4 * day - Date.now()};`);
const laterClock = { NODE_OPTIONS: `--require ${join(roots.dir, "later.cjs")}` };
let [origin, mirror, firstRun, readerDir] = [];

/** It lists no folder, and forbids robots. */
const server = createServer((request, response) => {
  const path = decodeURIComponent(new URL(request.url, origin).pathname).replace(/\/$/, "/index.html");
  const file = join(served.dir, path);
  if (path === "/robots.txt") response.end("User-agent: *\nDisallow: /\n");
  else if (!existsSync(file) || !statSync(file).isFile()) {
    // `pitboss verify` rightly asks for transcripts that must be gone.
    if (request.headers["user-agent"]?.startsWith("Wget")) notFound.push(path);
    response.writeHead(404).end();
  } else {
    const type = path.endsWith(".html") ? "text/html" : "application/octet-stream";
    response
      .writeHead(200, { "content-type": type, "last-modified": statSync(file).mtime.toUTCString() })
      .end(readFileSync(file));
  }
});

/** The second authority is down on the first day, so its first stamp is of a later line, and after that day's closes. */
async function playedWorld() {
  const [one, two] = [new TimestampAuthority(), new TimestampAuthority({ key: "rsa" })];
  roots.write("both.pem", [one, two].map(({ rootFile }) => readFileSync(rootFile, "utf8")).join(""));
  const rules = { sweep_markets: 6, bootstrap_resamples: 100 };
  const world = new World({ start: oldest, seasons: ["2020-01-01"], rules, pollMs: hour / 2 });
  world.authorities.set("one", async (text) => one.stampAt(text, world.time.trueMs));
  world.agents.scripts.set("ann", async (turn) =>
    turn.isSweep ? forecastAll(turn, 0.2) : void (await bet(turn, "No")),
  );
  for (const days of dates.keys()) {
    for (let index = 0; index < 10; index += 1)
      world.list(`m${days}x${index}`, { closesAtMs: world.time.trueMs + 22 * hour });
    if (days === 0) world.start();
    if (days === 1) world.authorities.set("two", async (text) => two.stampAt(text, world.time.trueMs));
    await world.advance(days < 2 ? day : day - hour / 4);
  }
  await world.operations.voidRound({ roundId: 2, reason: "A stated reason" });
  await world.operations.withdraw({ run: `transcripts/sweep/${oldest}/bob.txt`, reason: "A stated reason" });
  world.kill();
  return world;
}

/** A repository that installs without a registry, and whose build gives the Pitboss under test. */
async function publishRepository() {
  const work = siteAt();
  const named = { name: "pitboss", version: "0.0.0" };
  const prepare = `mkdir dist && ln -s '${pitbossProgram}' dist/pitboss.js`;
  work.write("package.json", JSON.stringify({ ...named, scripts: { prepare } }));
  work.write("package-lock.json", JSON.stringify({ ...named, lockfileVersion: 3, packages: { "": named } }));
  const script = `git init -q && git add . && git -c user.name=t -c user.email=t@example.org commit -qm first &&
    git clone -q --bare . "$1" && git -C "$1" update-server-info`;
  await execa("sh", ["-c", script, "sh", join(served.dir, "it's;$(false).git")], { cwd: work.dir });
}

function commandsOf(from: Site, page: string) {
  return [...from.text(page).matchAll(/<pre class="command"[^>]*>(.*?)<\/pre>/gs)].map(([, text]) => unescaped(text));
}

/** Stops at the first command that fails. */
function paste(commands: string[], cwd: string, { shell = "sh", input = "", env = {} } = {}) {
  const script = commands.map((command) => `${command}\n[ $? = 0 ] || exit 1`).join("\n");
  const settings = { SSL_CERT_FILE: join(roots.dir, "both.pem"), ...offline, ...laterClock, ...env };
  return execa(shell, ["-c", script], { cwd, input, env: settings, reject: false });
}

function copiesIn(dir: string) {
  return readdirSync(dir)
    .filter((name) => name.startsWith("site-copy."))
    .map((name) => siteAt(join(dir, name)));
}

function copyOfMirror() {
  const copy = siteAt();
  cpSync(mirror.dir, copy.dir, { recursive: true });
  return copy;
}

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { store } = await playedWorld();
  await publishRepository();
  const inputs = { takenAtMs: mondayMs + 3 * day, ruleBook: store.ruleBooks.inForce(), roster: store.roster.current() };
  const publish = ({ dir }: Site, addresses: object) =>
    exportSite(() => readSnapshot(store, { ...inputs, rehearsal: false }), {
      ...{ dir, pages: true, cacheDir: null },
      publisher: { ...publisher, languages, ...addresses },
    });
  await publish(site, { site: origin + sitePath, source: `${origin}/it's;$(false).git` });
  await publish(nameless, { site: null, source: null });
  readerDir = scratchDir();
  firstRun = await paste(commandsOf(site, "verify.html"), readerDir);
  [mirror] = copiesIn(readerDir);
});

afterAll(() => server.close().closeAllConnections());

test("the verify page's commands get Pitboss, copy every file, and pass", () => {
  expect(notFound).toEqual([]);
  // Only git reads this one.
  expect(mirror.files()).toEqual(site.files().filter((path) => path !== "data/.gitattributes"));
  expect(firstRun.exitCode, firstRun.stdout + firstRun.stderr.slice(-2000)).toBe(0);
  expect(firstRun.stdout).toContain("OK: every page is what the data gives");
  expect(mirror.json("data/rounds.json").map(({ state }) => state)).toContain("void");
  expect(
    mirror.files().filter((path) => path.startsWith(`transcripts/sweep/${oldest}/`) && path.endsWith(".txt")),
  ).toEqual([`transcripts/sweep/${oldest}/ann.txt`]);
  expect(mirror.json("data/ledger.json").stamps.length).toBeGreaterThan(2 * dates.length);
});

test("so do those of a translated page, in bash, a second time in the same folder", async () => {
  const { exitCode, stdout } = await paste(commandsOf(site, "ta/verify.html"), readerDir, { shell: "bash" });
  expect(exitCode, stdout).toBe(0);
  expect(stdout).toContain("OK: every page is what the data gives");
  expect(copiesIn(readerDir)).toHaveLength(2);
});

test("only a site with stamps suggests requiring them", () => {
  expect(wordsOf(site, "verify.html")).toContain("--require-stamps");
  const unstamped = wordsOf(siteOf(steadyRecord(1, { ann: 0.9 })), "verify.html");
  expect(unstamped).not.toContain("--require-stamps");
  expect(unstamped).toContain("--venue polymarket");
});

test("a site that names no address asks for its own, and says that it names no source", async () => {
  expect(wordsOf(nameless, "verify.html")).toContain("The operator has not said where to get it");
  const dir = scratchDir();
  const [copy] = commandsOf(nameless, "hi/verify.html");
  expect(await paste([copy], dir, { input: `${origin}/nameless/hi/verify.html\n` })).toMatchObject({ exitCode: 0 });
  expect(copiesIn(dir)[0].files()).toEqual(nameless.files().filter((path) => path !== "data/.gitattributes"));
});

test.each([oldest, newest])(
  "the commands of %s check both stamps, and print their times and the closes",
  async (date) => {
    const { exitCode, stdout, stderr } = await paste(commandsOf(mirror, `sweeps/${date}.html`), mirror.dir);
    expect(exitCode, stdout + stderr).toBe(0);
    expect(stdout).toContain(`data/forecasts/${date}.json: OK`);
    expect(stdout.match(/Verification: OK/g)).toHaveLength(2);
    expect(stdout).toMatch(new RegExp(`Time stamp: .*\\n +6 +"closes": "${date}T22:00:00Z"`));
    const stampedOn = [...stdout.matchAll(/Time stamp: (.*)/g)].map(([, time]) => dateOf(Date.parse(time)));
    expect(stampedOn).toEqual([date, date === oldest ? dates[1] : date]);
  },
);

test("a day's commands fail on a changed forecast, ledger line or stamp, and on an unknown authority", async () => {
  const [seal, firstStamp, , laterStamp] = commandsOf(mirror, `sweeps/${oldest}.html`);
  const failure = async (command: string, { dir }: Site, env = {}) => {
    const { exitCode, stdout } = await paste([command], dir, { env });
    return `${exitCode} ${stdout}`;
  };
  const stranger = { SSL_CERT_FILE: new TimestampAuthority().rootFile };
  expect(await failure(firstStamp, mirror, stranger)).toBe("1 Verification: FAILED");

  const copy = copyOfMirror();
  const [sealed, ledger] = [`data/forecasts/${oldest}.json`, `data/ledger/${oldest.slice(0, 7)}.jsonl`];
  copy.write(sealed, copy.text(sealed).replace("0.2", "0.9"));
  expect(await failure(seal, copy)).toBe(`1 ${sealed}: FAILED`);
  copy.write(ledger, copy.text(ledger).replace(/"at":\d+(,"type":"seal")/, '"at":1$1'));
  expect(await failure(firstStamp, copy)).toMatch(/^1 \w+: FAILED$/);
  expect(await failure(laterStamp, copy)).toBe("1 Ledger: FAILED");

  const swapped = copyOfMirror();
  const [first, later] = [firstStamp, laterStamp].map((command) => /data\/stamps\/\S+/.exec(command)[0]);
  cpSync(join(swapped.dir, later), join(swapped.dir, first));
  expect(await failure(firstStamp, swapped)).toBe("1 Verification: FAILED");
});

test("Pitboss's commands fail on a changed page and on a missing stamp", async () => {
  const [, , verify, check] = commandsOf(mirror, "verify.html");
  const copy = copyOfMirror();
  const run = (command: string) => paste([`pitboss() { node '${pitbossProgram}' "$@"; }`, command], copy.dir);
  copy.write("hi/index.html", `${copy.text("hi/index.html")} `);
  expect(await run(check)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("hi/index.html") });
  const { file } = copy.json("data/ledger.json").stamps.at(-1);
  rmSync(join(copy.dir, file));
  expect(await run(verify)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(`${file} is missing`) });
});

test("a day's page says so if its first stamp was late, or if it has none", () => {
  const [copy, page] = [copyOfMirror(), `sweeps/${oldest}.html`];
  const wordsWithout = (name: string) => {
    copy.edit("data/ledger.json", (index) => {
      index.stamps = index.stamps.filter(({ authority }) => authority !== name);
    });
    writePages(copy.dir);
    return wordsOf(copy, page);
  };
  expect(wordsOf(copy, page)).not.toMatch(/The first timestamp came after|No outside authority/);
  expect(wordsWithout("one")).toContain("came after the close or the result of 6 of the 6 questions");
  expect(wordsWithout("two")).toContain("No outside authority has stamped this seal");
  expect(commandsOf(copy, page)).toHaveLength(1);
});

test("doctor names each address that the verify page lacks", async () => {
  const adviceWith = async (toml: string) =>
    (await replayHome({ toml: `publish.dir = "site"\npublish.pages = true\n${toml}` }).run("doctor")).stdout;
  const address = `publish.site = "${origin}"\n`;
  expect(await adviceWith("")).toMatch(/Set site under .*Set source under /s);
  expect(await adviceWith(`${address}publish.source = "${origin}/pitboss.git"`)).not.toContain("under [publish]");
});
