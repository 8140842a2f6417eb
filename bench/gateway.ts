// What the gateway adds to a sandbox's start, and to a model's first byte. The vendor is a process on loopback.
import { once } from "node:events";
import { join } from "node:path";
import { execa } from "execa";
import { standIn } from "../test/sandbox/vendors/stand-in.js";
import { bringToGate, play } from "../test/support/runner.js";
import { toGateMs } from "./fairness.js";
import { type Figure, mediansInTurns } from "./figure.js";

const runs = 12;
const programs = join(import.meta.dirname, "gateway");

export async function benchGateway(): Promise<Figure[]> {
  const vendor = execa(process.execPath, [join(programs, "vendor.mjs")]);
  const port = Number((await once(vendor.stdout, "data"))[0]);
  const variables = { ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: `http://127.0.0.1:${port}` };
  const fields = { env: Object.keys(variables), mounts: [programs], allow: [{ host: "127.0.0.1", port }] };
  const { contestant, env } = standIn("claude", `exec node ${programs}/client.mjs`, fields);
  const setup = (hideKeys: boolean) => ({ env: { ...env, ...variables }, network: "private" as const, hideKeys });

  const firstByteMs = async (hideKeys: boolean): Promise<number> => {
    const endings = await Promise.all(Array.from({ length: runs }, () => play(contestant, setup(hideKeys))));
    const timesMs = endings.flatMap((run) => run.textsOf("stderr").map(Number)).sort((a, b) => a - b);
    if (timesMs.length === 0 || timesMs.some(Number.isNaN)) throw new Error("A run's requests failed.");
    return timesMs[Math.floor(timesMs.length * 0.95)] ?? Number.NaN;
  };
  const compared = (figure: string, [withMs = 0, withoutMs = 0]: number[], target: string): Figure => ({
    figure,
    measured: `${withMs.toFixed(0)} ms, ${(withMs - withoutMs).toFixed(0)} ms more`,
    reference: `${withoutMs.toFixed(0)} ms with a private network alone`,
    target,
  });
  const both = [true, false];
  const gateMs = await mediansInTurns(
    15,
    both.map((hideKeys) => () => toGateMs(() => bringToGate(contestant, setup(hideKeys)))),
  );
  const byteMs = await mediansInTurns(
    3,
    both.map((hideKeys) => () => firstByteMs(hideKeys)),
  );
  vendor.stdin.end();
  await vendor;
  return [
    compared("a sandbox's time to the gate, with the gateway", gateMs, "100 ms more"),
    compared(
      `a model's first byte through the gateway, at the 95th percentile, ${runs} runs streaming`,
      byteMs,
      "20 ms more",
    ),
  ];
}
