import { expect, test } from "vitest";
import { maxOutputLines } from "../../../src/ui/data/live-feed.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aLiveRound, aRound } from "../records.js";

async function zoomedOn(lineCount: number) {
  const engine = new FakeEngine();
  engine.rounds = [aRound(1)];
  const operator = await attach(engine);
  engine.play(aLiveRound(1));
  let said = 0;
  const say = (count: number) => engine.say(10, Array.from({ length: count }, () => `line ${++said}.`).join("\n"));
  say(lineCount);
  await operator.wait(0);
  await operator.press("enter");
  const shown = () => [...operator.screen().matchAll(/line (\d+)\./g)].map((match) => Number(match[1]));
  return { engine, operator, say, shown };
}

test("a zoomed pane follows its output, holds still once scrolled, and follows again", async () => {
  const { operator, say, shown } = await zoomedOn(100);
  say(5);
  expect(shown().at(-1)).toBe(105);
  await operator.press("k", "up");
  say(50);
  expect(shown().at(-1)).toBe(103);
  await operator.press("f");
  expect(shown().at(-1)).toBe(155);
  expect(operator.screen()).toContain("following");
});

test("scroll-back is bounded, and a held line stays while older ones are dropped", async () => {
  const { operator, say, shown } = await zoomedOn(maxOutputLines);
  await operator.press("f");
  say(500);
  expect(shown().at(-1)).toBe(maxOutputLines);
  await operator.press("g");
  expect(shown()[0]).toBe(501);
});

test("search highlights matches among their neighbours, and steps round them both ways", async () => {
  const { operator, shown } = await zoomedOn(300);
  await operator.press("g");
  await operator.type("/77.");
  await operator.press("enter");
  expect(shown()).toEqual(expect.arrayContaining([76, 77, 78]));
  expect(operator.styled()).toContain("\x1b[7m\x1b[38;5;136m77.");
  expect(operator.screen()).toContain("match 1/3");
  await operator.press("n");
  expect(shown()).toContain(177);
  await operator.press("N", "N");
  expect(shown()).toContain(277);

  await operator.press("esc", "/", "up");
  expect(operator.screen()).toContain("/77.");
});

test("long lines wrap, or are cut", async () => {
  const { engine, operator } = await zoomedOn(1);
  engine.say(10, `${"word ".repeat(40)}finish`);
  expect(operator.screen()).toContain("finish");
  await operator.press("w");
  expect(operator.screen()).not.toContain("finish");
});

test("a zoomed run turns into its transcript when the play has gone", async () => {
  const { engine, operator } = await zoomedOn(1);
  engine.play();
  await operator.wait(10_000);
  expect(operator.screen()).toContain("run 10 spoke");
});

test("copying takes the whole text", async () => {
  const { operator } = await zoomedOn(100);
  await operator.press("y");
  expect(operator.host.copy.mock.calls[0]?.[0].split("\n")).toHaveLength(100);
});
