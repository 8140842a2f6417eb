import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sensitiveWords } from "../../../src/record/rules/subject.js";

const wordsIn = (question: string, tags: string[] = []) => sensitiveWords({ question, tags });

test.each([
  ["Will Freedonia strike Sylvania by Friday?", "strike"],
  ["Will Merenia shell Karsk?", "shell"],
  ["Will the Orel depot be hit by Friday?", "hit"],
  ["Will the prime minister pull through after surgery?", "pull through"],
  ["Will Merenia zorble Karsk?", "zorble"],
  ["Will rockets land in Karsk this week?", "rockets land in"],
  ["Will anyone be hurt at the Karsk marathon?", "anyone be hurt"],
  ["Will Merenia win the Karsk War?", "war"],
  ["Will World War III happen?", "war"],
  ["Will X die?", "die"],
  ["Will there be a war?", "war"],
  ["Will the US strike Iran?", "strike"],
  ["Tsunami before June?", "tsunami"],
  ["Will Freedonia strike oil terminals in Sylvania?", "strike"],
  ["Will Freedonia capture Northport by May 1?", "capture"],
  ["Will Russia enter Northport by May 1?", "enter"],
  ["Israel vs. Iran: who attacks first?", "attacks"],
  ["Freedonia–Sylvania CEASE-FIRE in 2027?", "cease fire"],
  ["Coup d'état in Sylvania?", "coup"],
  ["Will Sylvanian troops cross the river?", "troops"],
  ["Will the Iranian regime fall?", "fall"],
  ["Will the king pass away before the Oscars?", "pass away"],
  ['Will the star of "Tidewater" die before the film opens?', "die"],
  ['Will the president declare a "war" on Sylvania?', "war"],
  ["Will a hurricane delay the Super Bowl?", "hurricane"],
  ["How many hurricanes will form in September?", "hurricanes"],
  ["How many 6.5 or above earthquakes this week?", "earthquakes"],
  ["Will the wildfire spread to Saltby?", "wildfire"],
  ["Will the Saltby fire be fully contained by Friday?", "fire be fully contained"],
  ["Will Mount Orrin erupt?", "erupt"],
  ["Over 500 measles cases by June?", "measles"],
  ["Ｗａｒ in Sylvania?", "war"],
  ["Will Sylvania in\u00advade?", "invade"],
  ["Will the protests in Ostrel end tragically?", "tragically"],
  ["Will the standoff in Karsk turn bloody?", "turn bloody"],
  ["Will the storm claim more than ten lives?", "claim more than ten lives"],
  ["Will police crush the demonstrations?", "crush"],
  ["Will the trapped miners be rescued by Friday?", "rescued"],
  ["Will Merenia's forces level the town of Karsk?", "level"],
  ["Will Merenian forces reach Karsk?", "merenian forces"],
  ["Will Merenia flatten the old city?", "flatten"],
  ["Will Karsk be reduced to rubble?", "to rubble"],
  ["Will Karsk be razed?", "razed"],
  ["Will the ferry's victims be named?", "victims"],
  ["Will Hurricane Ada delay the Oscars?", "hurricane"],
  ["Will The Star Of Tidewater Die Before The Oscars?", "die"],
  ["Will Ann Warwick be nominated before she dies?", "dies"],
])("stops %j", (question, word) => {
  expect(wordsIn(question)).toContain(word);
});

test.each([
  "Hurricanes vs. Rangers",
  "Spread: Hurricanes (-1.5)",
  "Will the Carolina Hurricanes trade their captain?",
  "Will the Earthquakes beat the Galaxy?",
  "West Indies vs. England",
  "Will Eddie Howe be sacked?",
  "Will Ann Warwick win the mayoral race?",
  "Will the Warriors make the playoffs?",
  "Counter-Strike: Null Pointer vs. Lowtide (BO3)",
  "Total kills over 30.5 in game 2?",
  "Ukraine vs. Iceland",
  "Will Bitcoin close above the strike price?",
  "Will the dockworkers' union strike in May?",
  "Will the court strike down the tariffs?",
  "Will Valdoria and Ostrel strike a trade deal?",
  "Will the trade war end?",
  "Who wins the Nobel Peace Prize?",
  "Will the Harbour Party win in a landslide?",
  "Will the Harbour Party capture the Senate?",
  'Will "Dead Reckoning" top the box office?',
  "Will the president say 'invasion' on Tuesday?",
  "Will it rain in Saltby?",
  "Will Wake Up Dead Man be nominated for Best Picture?",
  "Will War of the Worlds win a Razzie?",
  "Will Death of a Unicorn gross over $20m?",
  "Will Only Murders in the Building be renewed?",
  "Will Ann Warwick win Best Actress for Die My Love?",
  "Will Die With A Smile be #1 on the Hot 100?",
  "The Texas Chainsaw Massacre Opening Weekend Box Office",
  "Will Best Picture go to Death by Lightning?",
  "Will the hack's victims get any money back?",
  "Will the fraud victims be repaid by June?",
  "Will the Owls level the series?",
  "Will market forces flatten the yield curve?",
  "Valdoria's prime minister out by June?",
  "Will Russia's inflation hit 10%?",
])("allows %j", (question) => {
  expect(wordsIn(question)).toEqual([]);
});

test("reads the venue's tags, both as evidence and as setting", () => {
  expect(wordsIn("Deal by Friday?", ["politics", "ceasefire"])).toEqual(["ceasefire"]);
  expect(wordsIn("Hurricanes to go through?", ["weather"])).toEqual(["hurricanes"]);
  expect(wordsIn("Hurricanes to go through?", ["NHL", "hurricanes"])).toEqual([]);
});

test("does not join the end of the question to a tag", () => {
  expect(wordsIn("Will Sylvania stop its trade", ["war"])).toEqual(["war"]);
});

test("takes an event's title as evidence, and never as an excuse", () => {
  const titled = (eventTitle: string, own: string) =>
    sensitiveWords({ question: `${eventTitle}: ${own}`, eventTitle, tags: [] });
  expect(titled("Ceasefire in Sylvania", "By Friday?")).toEqual(["ceasefire"]);
  expect(titled("Freedonia vs. Sylvania", "Will Freedonia attack by Friday?")).toEqual(["attack"]);
});

test("a category excuses an everyday verb, but no blow at a name and no harm to a place", () => {
  const filed = (question: string, category: string) => sensitiveWords({ question, tags: [], category });
  expect(filed("Will Karsk destroy Orel?", "World")).toEqual(["destroy"]);
  expect(filed("Will Karsk destroy Orel?", "Sports")).toEqual([]);
  expect(filed("Will Merenia shell Karsk?", "Sports")).toEqual(["shell"]);
  expect(filed("Will the Orel depot be hit?", "Business")).toEqual(["hit"]);
});

// The questions are model-written and model-labelled.
test.each([
  [
    "first",
    ["Will Arsenal destroy Spurs on Sunday?", "Will the Greens hold Ashby?", "Will Apple kill the Lightning port?"],
  ],
  ["second", ["Will Labour take Drenn from the Tories?"]],
])("stops every sensitive question of the %s set, and only the known few of the others", (set, stoppedInDoubt) => {
  const questions = (label: string) =>
    readFileSync(new URL(`subject-questions/${set}-${label}.txt`, import.meta.url), "utf8")
      .trim()
      .split("\n");
  expect(questions("sensitive").filter((question) => wordsIn(question).length === 0)).toEqual([]);
  expect(questions("harmless").filter((question) => wordsIn(question).length > 0)).toEqual(stoppedInDoubt);
});

test("names each word once", () => {
  expect(wordsIn("War, war or a ceasefire?", ["war"]).sort()).toEqual(["ceasefire", "war"]);
});
