// A machine on which an administrator runs Pitboss by its manual.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Round, Sweep } from "../../src/contract/records.js";
import { Machine } from "./machine.js";

export const homeDir = "/home/pitboss/.local/share/pitboss";

/** The shell blocks between a heading and the next. */
export function blocksUnder(file: string, heading: string) {
  const [, section = ""] = readFileSync(join(import.meta.dirname, "../..", file), "utf8").split(`${heading}\n`);
  const blocks = section.split(/^##+ /m)[0]?.matchAll(/^```sh\n(.*?)^```/gms) ?? [];
  return [...blocks].map(([, script = ""]) => script);
}

export class Server extends Machine {
  /** The JSON of a command, whatever its exit code. */
  async pitboss(args: string) {
    const { stdout, all } = await this.ssh("admin", `sudo -iu pitboss pitboss ${args} --json`);
    expect(stdout, all).not.toBe("");
    return JSON.parse(stdout);
  }

  /** The manual's steps from `useradd` on. Where it says to edit the configuration, the lab's takes its place. */
  async setUpService() {
    const [makeUser = "", startService = "", startPlay = ""] = blocksUnder("docs/operating.md", "## As a service");
    await this.run(makeUser);
    await this.configure();
    const doctor = await this.run(startService);
    await this.untilEngineRuns();
    await this.run(startPlay);
    return doctor;
  }

  /** `moreTables` go after the lab's own contestant. */
  configure(moreTables = "") {
    return this.run(
      `cat /opt/lab/pitboss.toml - <<'END' | sudo -u pitboss tee ${homeDir}/pitboss.toml\n${moreTables}\nEND`,
    );
  }

  /** It reads the log, since every command takes seconds of the machine's two slow cores. */
  untilLogged(pattern: string) {
    return this.until(
      `sudo grep -q "\\"pid\\":$(systemctl show -P MainPID pitboss),.*${pattern}" ${homeDir}/logs/engine.log`,
    );
  }

  untilEngineRuns() {
    return this.untilLogged("engine started");
  }

  /** Lets the schedule play its sweep and a round, and then pauses it. */
  async playsBySchedule() {
    await this.until(`sudo grep -q "round [0-9]* ended" ${homeDir}/logs/engine.log`);
    await this.pitboss("pause");
    await this.until("! pgrep -x bwrap && sudo -iu pitboss pitboss status --json | grep -q '\"sha256\"'");
    const [sweep]: Sweep[] = await this.pitboss("sweeps");
    const round: Round = await this.pitboss("rounds 1");
    expect(sweep?.runs[0]?.answers.filter((answer) => "missed" in answer)).toEqual([]);
    await this.expectPrivatePlay(round);
  }

  async expectPrivatePlay(round: Round) {
    expect(round).toMatchObject({ void: null, entries: [{ agent: "probe", bet: { outcome: "Yes" } }] });
    const { events } = await this.pitboss(`transcript ${round.entries[0]?.runId}`);
    const reach = events.filter(({ kind }) => kind === "stderr").map(({ text }) => text);
    expect(reach).toEqual(["public=open", "name=open", "lan=refused"]);
  }

  /** AppArmor's profile for pasta is enforced, and has denied nothing. */
  async expectStockProtection() {
    expect(await this.run("sudo cat /sys/kernel/security/apparmor/profiles")).toMatch(/^pas(st|ta) \(enforce\)$/m);
    expect(await this.run("sudo dmesg | grep DENIED || true")).toBe("");
  }
}
