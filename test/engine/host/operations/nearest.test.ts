import { expect, test } from "vitest";
import { contestantNamed, marketNotFound } from "../../../../src/text/nearest.js";
import { playRound, playSweep, quietWorld } from "../../../simulation/world/scenes.js";

test("an unknown round, run, date, market, agent or category is refused with the nearest", async () => {
  const world = quietWorld();
  world.list("1234", { category: "Politics" });
  await playSweep(world);
  await playRound(world);
  const { operations } = world;
  const [date, reason] = ["2026-10-12", "Spoiled."];
  const asked: [() => Promise<unknown>, string | number][] = [
    [() => operations.round({ roundId: 9 }), 1],
    [() => operations.voidRound({ roundId: 9, reason }), 1],
    [() => operations.transcript({ runId: 99 }), 4],
    [() => operations.review({ runId: 99 }), 4],
    [() => operations.withdraw({ run: 99, reason }), 4],
    [() => operations.withdraw({ run: "transcripts/1/bbo.txt", reason }), "transcripts/1/bob.txt"],
    [() => operations.sweep({ date: "2026-11-02" }), date],
    [() => operations.voidSweep({ date, agent: "Bop", reason }), "bob"],
    [() => operations.voidSweep({ date, market: "1243", reason }), "1234 (Will 1234 happen?)"],
    [() => operations.veto({ market: "1243", reason }), "1234 (Will 1234 happen?)"],
    [() => operations.settle({ market: "1243" }), "1234 (Will 1234 happen?)"],
    [() => operations.queueDuel({ agent: "bb", against: "old" }), "bob"],
    [() => operations.profile({ agent: "anne" }), "ann"],
    [() => operations.standings({ category: "politcs" }), "Politics"],
  ];
  for (const [ask, near] of asked) await expect.soft(ask()).rejects.toThrow(`The nearest is ${near}.`);
});

test("a name works in any case unless two share it, and what was typed stays short and inert", () => {
  const roster = [
    { key: "a1", name: "Claude" },
    { key: "b1", name: "Twin" },
    { key: "b2", name: "Twin" },
  ];
  expect(contestantNamed(" CLAUDE ", roster).key).toBe("a1");
  expect(() => contestantNamed("clade", roster)).toThrow("The nearest is a1. Choose one of: a1, b1, b2.");
  expect(() => contestantNamed("twin", roster)).toThrow("The nearest is b1.");
  expect(() => contestantNamed(`\u009b${"x".repeat(1e6)}`, roster)).toThrow(/^There is no contestant "\?x{59}…"\./);
  const markets = ["510", "518"].map((id) => ({ id, conditionId: `0xab${id}`, question: `Over ${id}?` }));
  expect(marketNotFound("No.", "519", markets).message).toBe("No. The nearest is 518 (Over 518?).");
  expect(marketNotFound("No.", "Zennor", markets).message).toBe("No.");
  expect(marketNotFound("No.", "0xac510", markets).message).toBe("No. The nearest is 0xab510 (Over 510?).");
});
