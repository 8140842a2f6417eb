import { expect, test } from "vitest";
import { until } from "../support/processes.js";
import { nodeScript, play, shell, start } from "../support/runner.js";

const mib = 1024 * 1024;
const spoiled = { exit: "crashed", failure: null, usedTooMuch: true };

test("a flood is slowed and only its start is kept, while a rival bets", async () => {
  const flood = await start(shell(`yes ${"x".repeat(100)} & yes >&2`));
  const rival = await play(shell("bench bet --outcome Yes --confidence 1 --rationale r"));
  await until(() => flood.textsOf("note").length === 2);
  flood.stop();
  expect(await flood.ending).toMatchObject({ exit: "stopped", failure: null });
  expect(flood.textsOf("note").sort()).toEqual([expect.stringMatching("slowed"), expect.stringMatching("not kept")]);
  expect(flood.events.reduce((sum, { text }) => sum + text.length, 0)).toBeLessThan(2 * mib);
  expect(rival.requests).toHaveLength(1);
});

test("the answer of a chatty run arrives whole after the transcript is full", async () => {
  const run = await play(shell(`yes ${"x".repeat(999)} | head -n 6000; seq 5000`));
  expect(run.textsOf("note")).toEqual([expect.stringMatching("not kept")]);
  expect(run.answer.length).toBeLessThanOrEqual(mib);
  expect(run.answer.split("\n").slice(-5000)).toEqual(Array.from({ length: 5000 }, (_, index) => `${index + 1}`));
});

test("a line of some megabytes reaches the reader, and is shortened as an event", async () => {
  const run = await play(shell(`head -c ${5 * mib} /dev/zero | tr '\\0' x; echo end`));
  expect(run.answer.endsWith("xxend")).toBe(true);
  expect(run.events).toEqual([
    { kind: "text", text: expect.stringMatching(/^x{32752}… \(5242883 characters in all\)$/) },
  ]);
});

test("a longer line is dropped, and the next is read", async () => {
  const run = await play(shell(`head -c ${9 * mib} /dev/zero; echo; echo next`));
  expect(run).toMatchObject({ exit: "finished", answer: "next" });
  expect(run.textsOf("note")).toContain("A line of over 8 MiB was dropped.");
});

test("an endless line ends the run", async () => {
  const run = await play(shell(`head -c ${200 * mib} /dev/zero; echo survived`));
  expect(run).toMatchObject({ ...spoiled, answer: "" });
  expect(run.textsOf("note")).toContain("Stopped for writing over 128 MiB of output.");
});

test("characters survive any chunk boundary, and CRLF and bad bytes do no harm", async () => {
  const run = await play(shell("printf '\\xe2\\x82'; sleep 0.1; printf '\\xac\\r\\n\\xff\\n'"));
  expect(run.textsOf("text")).toEqual(["€", "\ufffd"]);
});

test.each([
  ["/tmp", 256],
  ["/home/agent", 512],
  ["/dev/shm", 64],
])("%s holds %i MiB", async (dir, sizeMib) => {
  const run = await play(shell(`head -c ${sizeMib + 10}M /dev/zero > ${dir}/big; stat -c %s ${dir}/big`));
  expect(run).toMatchObject({ exit: "finished", answer: `${sizeMib * mib}` });
  expect(run.textsOf("note")).toEqual(["A writable folder is full."]);
});

test("a storm of empty files is stopped", async () => {
  const run = await play(shell("seq 220000 | xargs touch; sleep 60"));
  expect(run).toMatchObject(spoiled);
  expect(run.textsOf("note")).toEqual([expect.stringMatching("files")]);
});

test("a memory storm over several processes is stopped, and a rival finishes", async () => {
  const hog = `node -e 'const held = Buffer.alloc(${760 * mib}, 1); setTimeout(() => held, 60000)'`;
  const [storm, rival] = await Promise.all([
    play(shell(`${hog} & ${hog} & ${hog} & wait`)),
    play(nodeScript(`const held = Buffer.alloc(${100 * mib}, 1); setTimeout(() => console.log(held[0]), 1000)`)),
  ]);
  expect(storm).toMatchObject(spoiled);
  expect(storm.textsOf("note")).toEqual(["Stopped for using over 2048 MiB of memory."]);
  expect(rival).toMatchObject({ exit: "finished", answer: "1" });
});

test("a run that passed a bound cannot call it an outage", async () => {
  const run = await play(shell("trap 'exit 75' EXIT; for i in $(seq 400); do sleep 60 & done; wait"));
  expect(run).toMatchObject(spoiled);
});
