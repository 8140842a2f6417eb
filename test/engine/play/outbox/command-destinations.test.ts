import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { defaultSettings } from "../../../../src/engine/config/load-settings.js";
import { commandDestinations } from "../../../../src/engine/play/outbox/command-destinations.js";
import { scratchDir } from "../../../support/scratch.js";

function publishing(command: string[], timeoutSeconds = 60) {
  const dir = scratchDir();
  const secrets = { DB_LOGIN: "correcthorse", HOOK_PATH: "/services/T0/B0/token" };
  const { config, env } = defaultSettings({ ...process.env, ...secrets, DEPLOY_ID: "dummy-deploy-token" });
  const settings = {
    env,
    secretNames: Object.keys(secrets),
    config: { ...config, publish: { ...config.publish, dir, command, timeoutSeconds } },
  };
  return { dir, done: commandDestinations(settings, dir, async () => {}).publish?.(new AbortController().signal) };
}

test("a failure gives the command's last words, without its secrets", async () => {
  const { done } = publishing(["sh", "-c", 'echo "$DEPLOY_ID at https://me:hunter22@example.test/site" >&2; exit 3']);
  await expect(done).rejects.toThrow("sh exited with 3: [redacted] at https://[redacted]@example.test/site");
});

test("nor does it give a value of secrets.env that looks like a setting, or a key that the command found", async () => {
  const { done } = publishing([
    "sh",
    "-c",
    `echo $DB_LOGIN https://example.test$HOOK_PATH ghp_${"a1B".repeat(12)}; exit 3`,
  ]);
  await expect(done).rejects.toThrow("sh exited with 3: [redacted] https://example.test[redacted] [redacted]");
});

test("a missing command says so", async () => {
  await expect(publishing(["./deploy.sh"]).done).rejects.toThrow("./deploy.sh was not found");
});

test("a command that hangs gets SIGTERM and time to clean up, and has failed however it then exits", async () => {
  const { done } = publishing(["sh", "-c", "trap 'sleep 0.2; echo cleaned up; exit 0' TERM; sleep 100 & wait"], 2);
  await expect(done).rejects.toThrow("did not finish in 2 s: cleaned up");
});

test("a command that ignores SIGTERM is killed with its children", async () => {
  const { dir, done } = publishing(["sh", "-c", "trap '' TERM; sleep 100 & echo $! > child; wait"], 2);
  await expect(done).rejects.toThrow("did not finish in 2 s");
  const stat = `/proc/${readFileSync(join(dir, "child"), "utf8").trim()}/stat`;
  const state = () => {
    try {
      return readFileSync(stat, "utf8").split(" ")[2];
    } catch {
      return "gone";
    }
  };
  await vi.waitFor(() => expect(state()).toMatch(/^(gone|Z)$/), 10_000);
});
