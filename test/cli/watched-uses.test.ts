import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { replayHome } from "./replay-home.js";

const contestant = (key: string, script: string) =>
  `contestants.${key} = { cli = "command", command = ["/bin/sh", "-c", ${JSON.stringify(script)}] }\n`;
const reporting = (call: string) => `echo 'BENCH_TOOL ${call}' >&2`;
const flood = "head -c 2500000 /dev/zero | tr '\\0' x | fold -w 25000 >&2; echo >&2";
/** The brackets keep the command from finding itself. */
const look =
  "{ env; cat $BENCH_TASK - /proc/[0-9]*/cmdline; bench market; grep -r '' ~ /tmp; } 2>&1 | grep -ac 'hidde[n]-'";

test("a watch added to a running engine flags a command's own reports, even past the transcript's bound, and no agent is told", async () => {
  const { home, run, json } = replayHome({
    toml: [
      'publish.site = "https://bench.example.org"\n',
      contestant("frank", `${reporting("search owls")}; ${reporting("$ git clone github.com/you/site.git")}`),
      contestant("flooder", `${flood}; ${reporting("fetch https://bench.example.org/data/sealed.json")}`),
      contestant("curious", `echo "found $(${look})"`),
    ].join(""),
  });
  await run("pause");
  await run("start");
  appendFileSync(home.configFile, 'sandbox.watch = ["GitHub.com/you/site/", "hidden-odds.example.org"]\n');
  const { entries } = await json("round", "1");
  const runOf = (key: string) => String(entries.find(({ agent }) => agent === key).runId);

  const { warnings } = await json("status");
  const titles = warnings.flatMap(({ key, title }) => (key.startsWith("watched:") ? title.toLowerCase() : []));
  expect(titles.sort()).toEqual([
    "flooder used a watched address, bench.example.org",
    "frank used a watched address, github.com/you/site",
  ]);
  expect((await run("digest")).stdout).toContain("used a watched address");
  expect(await json("sources", "--run", runOf("frank"))).toMatchObject({
    hosts: [{ host: "github.com", count: 1, agents: ["frank"], flagged: true }],
    searches: [{ query: "owls" }],
  });
  expect((await run("transcript", runOf("curious"))).stdout).toContain("found 0");
});
