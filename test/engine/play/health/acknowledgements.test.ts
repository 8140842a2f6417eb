import { expect, test } from "vitest";
import { describeMetrics, metricsOf } from "../../../../src/cli/describe/metrics.js";
import type { Severity, Warning } from "../../../../src/contract/notices.js";
import { acknowledge, withAcknowledgements } from "../../../../src/engine/play/health/acknowledgements.js";
import { digestText, needsOf } from "../../../../src/text/digest.js";
import { quietWorld } from "../../../simulation/world/scenes.js";
import { minute, type World } from "../../../simulation/world/world.js";

const key = "limit:ann:week";

async function useLimit(world: World, usedShare: number) {
  world.store.facts.set("usageLimits", { ann: [{ window: "week", usedShare, resetsAtMs: null }] });
  await world.advance(6 * minute);
  return needsOf(await world.operations.status()).map(({ title }) => title);
}

async function warned() {
  const world = quietWorld();
  await world.operations.pause();
  expect(await useLimit(world.start(), 0.85)).toEqual(["Ann has used 85% of its usage limit (week)"]);
  return world;
}

test("a warning is set aside privately, through restarts and a figure that ticks, until it goes and comes back", async () => {
  const world = await warned();
  const head = world.store.ledger.head();
  await world.operations.acknowledge({ key });
  expect(await useLimit(world.start(), 0.94)).toEqual([]);
  expect(world.store.ledger.head()).toEqual(head);

  const { status, digest, standings } = world.operations;
  const overview = { status: await status(), digest: await digest({ sinceMs: 0 }), standings: await standings() };
  expect(digestText(overview)).toContain("Needs you: nothing\nAcknowledged: Ann has used 94% of its usage limit");
  const gauges = describeMetrics(metricsOf(overview.status, overview.digest)).split("\n");
  expect(gauges).toEqual(expect.arrayContaining(["pitboss_warnings 0", "pitboss_acknowledged_warnings 1"]));

  expect(await useLimit(world, 0.1)).toEqual([]);
  expect(await useLimit(world, 0.9)).toHaveLength(1);
  expect(world.outside.alerts).toHaveLength(2);
});

test("an acknowledgement can be undone, and an unknown key or an incident is refused", async () => {
  const world = await warned();
  await world.operations.acknowledge({ key });
  expect(await world.operations.acknowledge({ key, reverse: true })).not.toHaveProperty("acknowledged");
  expect(await useLimit(world, 0.85)).toHaveLength(1);
  await expect(world.operations.acknowledge({ key: "limit:ann" })).rejects.toThrow(`The nearest is ${key}.`);
  await expect(world.operations.acknowledge({ key: "#3" })).rejects.toThrow("An incident cannot be acknowledged");
});

test("a warning that grows more severe needs the operator again, and a review cannot be set aside", () => {
  const { store } = quietWorld();
  const context = { store, commit: store.transaction };
  const at = (severity: Severity): Warning => ({ key, severity, title: "", detail: "" });
  acknowledge(context, [at("warning")], key, false);
  const marked = withAcknowledgements(store, [at("info"), at("warning"), at("critical")]);
  expect(marked.map(({ acknowledged }) => acknowledged)).toEqual([true, true, undefined]);
  const review = { ...at("warning"), review: { runId: 7, closesAtMs: 0 } };
  expect(() => acknowledge(context, [review], key, false)).toThrow("`pitboss review 7 --stand`");
});

test("an acknowledged usage limit comes back at 95% under its key, and is sent once more", async () => {
  const world = await warned();
  await world.operations.acknowledge({ key });
  expect(await useLimit(world, 0.95)).toEqual(["Ann has used 95% of its usage limit (week)"]);
  await world.operations.acknowledge({ key });
  expect(await useLimit(world, 0.99)).toEqual([]);
  expect(world.outside.alerts.map(({ severity }) => severity)).toEqual(["warning", "critical"]);
});
