import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { commandLines, markedSeconds, until } from "../../support/processes.js";
import { bringToGate, play, shell, start } from "../../support/runner.js";
import { scratchDir } from "../../support/scratch.js";

function operatorsFolder() {
  const dir = scratchDir();
  mkdirSync(join(dir, "home/agents"), { recursive: true });
  writeFileSync(join(dir, "home/pitboss.db"), "store\n");
  writeFileSync(join(dir, "home/agents/notes"), "notes\n");
  writeFileSync(join(dir, "games.jsonl"), "winners\n");
  writeFileSync(join(dir, "public"), "public\n");
  return dir;
}

const readAll = (dir: string) => `find ${dir}/ -type f | sort | xargs -r cat; true`;

test("the root holds the system and nothing of the operator's", async () => {
  const { answer } = await play(shell("ls -A /; ls -A /home /tmp /home/agent /usr/local/bin | grep ."));
  expect(answer.split("\n").filter((name) => !/^(s?bin|lib\d*|var)$/.test(name))).toEqual(
    "dev etc home pitboss proc tmp usr /home: agent /home/agent: work /tmp: /usr/local/bin: bench node".split(" "),
  );
});

test("of /etc there is only what names, libraries and TLS need", async () => {
  const { answer } = await play(
    shell("ls -d /etc/{shadow,ssh,ssl/private,profile,machine-id,ssl/certs}; getent hosts localhost"),
  );
  expect(answer).toMatch(/^\/etc\/ssl\/certs\n(127\.0\.0\.1|::1)\s+localhost[^\n]*$/);
});

test("a folder is visible only as a mount, and only for reading", async () => {
  const dir = operatorsFolder();
  expect((await play(shell(readAll(dir)))).answer).toBe("");
  const mounted = await play(shell(`touch ${dir}/new; ${readAll(dir)}`, { mounts: [dir] }));
  expect(mounted.answer).toBe("winners\nnotes\nstore\npublic");
  expect(readdirSync(dir)).not.toContain("new");
});

test.each([
  ["a folder above them", (dir: string) => [dir], "public"],
  ["two folders above them", (dir: string) => [dir, join(dir, "home/..")], "public"],
  ["themselves", (dir: string) => [join(dir, "home"), join(dir, "games.jsonl")], ""],
  ["a folder above and one inside", (dir: string) => [dir, join(dir, "home/agents")], "notes\npublic"],
])("the home and the replay file stay hidden when the mounts are %s", async (_, mountsIn, visible) => {
  const dir = operatorsFolder();
  const hiddenPaths = ["home", "home/pitboss.db", "games.jsonl", "absent"].map((name) => join(dir, name));
  const run = await play(shell(readAll(dir), { mounts: mountsIn(dir) }), { hiddenPaths });
  expect(run).toMatchObject({ exit: "finished", answer: visible });
});

test("they stay hidden when the mount or the hidden path is a link", async () => {
  const dir = operatorsFolder();
  const [mount, hidden] = [join(scratchDir(), "mount"), join(scratchDir(), "hidden")];
  symlinkSync(dir, mount);
  symlinkSync(join(dir, "home"), hidden);
  const { answer } = await play(shell(readAll(mount), { mounts: [mount] }), { hiddenPaths: [hidden] });
  expect(answer).toBe("winners\npublic");
});

test("a mount of a link in the system, or of /usr/local, does no harm", async () => {
  const { exit } = await play(shell("bench market", { mounts: ["/bin", "/usr/bin/sh", "/usr/local", "/usr"] }));
  expect(exit).toBe("finished");
});

test("only the scratch folders can be written", async () => {
  const dirs = "/ /usr /usr/local /usr/local/bin /etc /dev /pitboss /pitboss/bin /tmp /dev/shm $HOME .";
  const { answer } = await play(shell(`for dir in ${dirs}; do touch $dir/new && echo $dir; done`));
  expect(answer).toBe("/tmp\n/dev/shm\n/home/agent\n.");
});

test("an agent gets the variables that it names, and no other, not even through /proc", async () => {
  vi.stubEnv("OPERATORS", "private");
  const contestant = shell("cat /proc/*/environ | tr '\\0' '\\n' | cut -d= -f1 | sort -u", { env: ["MINE", "UNSET"] });
  const { answer } = await play(contestant, { env: { MINE: "1" } });
  expect(answer.split("\n").sort().join(" ")).toBe(
    "BENCH_MODEL BENCH_SOCKET BENCH_TASK HOME LANG MINE NO_COLOR PATH PWD SHELL SHLVL TERM USER _",
  );
});

test("naming PATH or HOME takes away neither bench nor the fresh home", async () => {
  const run = await play(shell("bench market >/dev/null && echo $HOME", { env: ["PATH", "HOME"] }));
  expect(run.answer).toBe("/home/agent");
});

test("an exchange key stays out, under any name", async () => {
  const env = { EXCHANGE: "k-4711-exchange", COPY: "k-4711-exchange", OTHER: "1" };
  const contestant = shell("env | grep -E 'EXCHANGE|COPY|OTHER'", { env: Object.keys(env), venueKeyEnv: "EXCHANGE" });
  expect((await play(contestant, { env })).answer).toBe("OTHER=1");
});

test("no secret and no prompt is in any command line on the host", async () => {
  const [secret, prompt, seconds] = [markedSeconds(), markedSeconds(), markedSeconds()];
  const run = await bringToGate(shell(`sleep ${seconds}`, { env: ["KEY"] }), {
    env: { KEY: secret },
    launch: { prompt },
  });
  const lines = commandLines().map(({ line }) => line);
  run.stop();
  await run.ending;
  expect(lines.some((line) => line.includes(seconds))).toBe(true);
  expect(lines.filter((line) => line.includes(secret) || line.includes(prompt))).toEqual([]);
});

test("a value cannot smuggle in an option of bubblewrap", async () => {
  const env = { KEY: "x\0--ro-bind\0/\0/host" };
  await expect(play(shell("ls /host", { env: ["KEY"] }), { env })).rejects.toThrow("NUL");
});

test("an agent sees no process, socket, file or output of a rival, even with the temporary folder mounted", async () => {
  const rival = await start(shell("echo mine > /tmp/rivals-file; echo ready; sleep 60"));
  await until(() => rival.events.length > 0);
  const script = `find /pitboss /tmp /home /dev/shm -name bench.sock -o -name stdout -o -name rivals-file
    cat /proc/[0-9]*/comm | sort -u | grep -vE '^(cat|sort|grep)$'; cat /proc/sys/kernel/hostname`;
  const { answer } = await play(shell(script, { mounts: [tmpdir()] }));
  rival.stop();
  await rival.ending;
  expect(answer.split("\n").sort()).toEqual(["/pitboss/run/bench.sock", "/pitboss/run/stdout", "agent", "bash"]);
  expect(hostname()).not.toBe("agent");
  expect(rival.requests).toEqual([]);
});

test("a run needs no temporary folder and leaves no descriptor open", async () => {
  await play(shell("true"));
  const sandboxFds = () => readdirSync("/proc/self/fd").length;
  const before = sandboxFds();
  vi.stubEnv("TMPDIR", `/absent/${"long".repeat(50)}`);
  for (let run = 0; run < 5; run++) expect((await play(shell("bench market"))).exit).toBe("finished");
  vi.unstubAllEnvs();
  await until(() => sandboxFds() <= before);
});
