// A year of long transcripts. BENCH_SEARCH_DAYS shortens the year, for a trial.
import { statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import type { TimedEvent } from "../src/contract/agent.js";
import type { Home } from "../src/engine/base/home.js";
import { withPeekAtStore } from "../src/engine/store/peek.js";
import { formatBytes } from "../src/text/format.js";
import { Dice } from "../test/simulation/dice.js";
import { pitboss } from "../test/support/pitboss.js";
import { type Figure, mediansInTurns, ratioFigure, timeMs } from "./figure.js";
import { homeWithDays } from "./long-record.js";

const transcriptChars = 200_000;
const vocabularySize = 1_000_000;

export async function benchSearch(scratchDir: string): Promise<Figure[]> {
  const days = Number(process.env.BENCH_SEARCH_DAYS ?? 365);
  const writer = new Writer();
  const home = homeWithDays(join(scratchDir, "search"), days, () => writer.transcript());
  const program = join(import.meta.dirname, "while-indexing.ts");
  const stall: Figure = JSON.parse((await execa(process.execPath, ["--import", "tsx", program, home.dir])).stdout);

  const searches = {
    "a rare word": writer.rareWord,
    "a common word": wordAt(10),
    "two common words, seldom side by side": `${wordAt(300)} ${wordAt(400)}`,
    "an address of common words": `${wordAt(20)}.${wordAt(30)}/${wordAt(40)}`,
  };
  const scanMs = await timeMs(() => scan(home, writer.rareWord));
  const timesMs = await mediansInTurns(
    3,
    Object.values(searches).map(
      (text) => () => timeMs(() => pitboss(["search", text, "--home", home.dir], { reject: true })),
    ),
  );
  const indexBytes = statSync(join(home.cacheDir, "search.db")).size;
  return [
    ...Object.keys(searches).map((name, place) =>
      ratioFigure(
        `\`search\` in ${days} days of transcripts: ${name}`,
        [timesMs[place] ?? 0, scanMs],
        "to scan them",
        "0.1 times",
      ),
    ),
    {
      figure: "the search index",
      measured: `${formatBytes(indexBytes)}, ${(indexBytes / writer.chars).toFixed(2)} times`,
      reference: `${formatBytes(writer.chars)} of text`,
      target: "0.33 times",
    },
    stall,
  ];
}

/** The least that a search with no index must do. */
function scan(home: Home, word: string): number {
  return withPeekAtStore(
    home,
    ({ searchable, runs }) =>
      searchable
        .runs()
        .filter(({ runId }) => runs.transcript(runId).events.some(({ text }) => text.toLowerCase().includes(word)))
        .length,
  );
}

const syllables = [..."bcdfghklmnprstvw"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));

/** The commonest words are the shortest, as in a language. */
function wordAt(rank: number): string {
  const syllable = syllables[rank % syllables.length] ?? "";
  return rank < syllables.length ? syllable : syllable + wordAt(Math.floor(rank / syllables.length));
}

/** Writes prose with figures and addresses in it, whose words follow Zipf's law. */
class Writer {
  chars = 0;
  readonly rareWord = "quetzal";
  readonly #dice = new Dice(1);
  readonly #words = Array.from({ length: vocabularySize }, (_, rank) => wordAt(rank));
  #transcripts = 0;

  transcript(): TimedEvent[] {
    const events: TimedEvent[] = [];
    const add = (kind: TimedEvent["kind"], text: string): void => {
      events.push({ kind, text, offsetMs: events.length });
      this.chars += text.length;
    };
    for (const end = this.chars + transcriptChars; this.chars < end; ) {
      add("thought", this.#prose(80));
      add("tool", `search ${this.#prose(5)}`);
      add("tool", `fetch https://${this.#word()}.example/${this.#word()}/${this.#word()}-${this.#word()}`);
      add("tool-result", this.#prose(1500));
    }
    if (this.#transcripts++ % 1000 === 0) add("text", `A ${this.rareWord} flew by.`);
    return events;
  }

  #prose(words: number): string {
    let text = "";
    for (let count = 0; count < words; count += 1) {
      const roll = this.#dice.roll();
      text += roll < 0.03 ? `${(roll * 3000).toFixed(2)} ` : this.#word() + (roll < 0.1 ? ". " : " ");
    }
    return text;
  }

  /** A rank whose logarithm is uniform has a frequency of one over itself. */
  #word(): string {
    return this.#words[Math.floor(vocabularySize ** this.#dice.roll())] ?? "";
  }
}
