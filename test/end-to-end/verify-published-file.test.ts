import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { outsideData, testWithOutsideData } from "../support/outside-data.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";

const published = outsideData("published/forecasts-2026-10-09.json");
const sha256 = "f94a28676b284e7c63e990f5d2a99b64186618aaf595c5033d08be8f838ac427";

testWithOutsideData("AgentpitBench's first sealed file passes with its published hash, and needs no home", async () => {
  const userHome = scratchDir();
  const { exitCode, stdout } = await pitboss(["verify", published, "--sha256", sha256], { env: { HOME: userHome } });
  expect(exitCode).toBe(0);
  expect(stdout).toContain("90 forecasts");
  expect(readdirSync(userHome)).toEqual([]);
});

testWithOutsideData("the same file with a final newline fails", async () => {
  const edited = join(scratchDir(), "forecasts.json");
  writeFileSync(edited, `${readFileSync(published, "utf8")}\n`);
  const { exitCode, stdout, stderr } = await pitboss(["verify", edited, "--sha256", sha256]);
  expect(exitCode).toBe(1);
  expect(`${stdout}${stderr}`).toContain(`not ${sha256}`);
});
