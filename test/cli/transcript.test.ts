import { expect, test } from "vitest";
import { replayHome, terminalControls } from "./replay-home.js";

test("transcript --market prints the places that mention a market, with names for ids", async () => {
  const script = `echo 'The film has good reviews, and Owls lead.'; echo 'Nothing else.'
    echo '{"forecasts":[{"id":"2","probabilities":{"Owls":0.8}}]}'`;
  const toml = `contestants.own = { cli = "command", command = ["/bin/sh", "-c", ${JSON.stringify(script)}] }`;
  const { run, json } = replayHome({ toml });
  const [mine, own] = (await json("sweep")).runs.map(({ runId }: { runId: number }) => String(runId));

  expect((await run("transcript", own, "--market", "2")).stdout.replace(/ *\d:\d\d | +(?= )/g, "").split("\n")).toEqual(
    [
      "Owls or Foxes for best film?",
      "Owls: it said 80%, the crowd 50% · open",
      "",
      "text The film has good reviews, and Owls lead.",
      "text Nothing else.",
      "… 2 lines left out",
      "answer Owls or Foxes for best film? → Owls 80% · Foxes 20%",
      "",
      `\`pitboss transcript ${own}\` shows the whole run.`,
    ],
  );
  const { stdout } = await run("transcript", mine, "--market", "1");
  expect(stdout).toContain("→ Owls 70% · Foxes 30%");
  expect(stdout).not.toMatch(terminalControls);
  expect(await run("transcript", own, "--market", "22")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/was not asked about market "22".* 2\b/),
  });
});
