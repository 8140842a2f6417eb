import fc from "fast-check";
import { expect, test } from "vitest";
import { readAnswers } from "../../../src/record/rules/answers.js";
import { marketOf } from "../../support/markets.js";

const labels = [
  "Hawai'i",
  "St. John’s",
  "Atlético",
  "10–19",
  "Owls (-1.5)",
  "Owls (+1.5)",
  'The "Foxes"',
  "No",
  "0",
  "1",
];

const sameLabel: ((label: string) => string)[] = [
  (label) => label,
  (label) => ` ${label.toUpperCase()} `,
  (label) => label.normalize("NFD"),
  (label) => label.replace(/['’]/g, "ʼ").replace(/"(.*)"/, "“$1”"),
  (label) => label.replace(/[-–]/g, "—").replaceAll(" ", "\u00a0"),
  (label) => label.replace(/[!-~]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0)),
];
const otherLabel: ((label: string) => string)[] = [(label) => `${label} wins`, (label) => `${label.slice(1)}?`];

/** Ways to write so many thousandths. */
const scales = {
  fraction: [(n: number) => `${n / 1000}`, (n: number) => `"${n / 1000}"`, (n: number) => `${n}e-3`],
  percent: [(n: number) => `${n / 10}`, (n: number) => `"${n / 10}"`],
  sign: [(n: number) => `"${n / 10}%"`],
};

const thousandths = fc.oneof(fc.constantFrom(0, 1, 5, 10, 11, 500, 989, 990, 995, 1000), fc.nat(1000));

function rowOf(spellings: typeof sameLabel, numberings: ((n: number) => string)[], flaws: string[]) {
  return fc.record({
    outcomes: fc.shuffledSubarray(labels, { minLength: 2, maxLength: 2 }),
    meant: thousandths,
    spell: fc.tuple(fc.constantFrom(...spellings), fc.constantFrom(...spellings)),
    write: fc.constantFrom(...numberings),
    flaw: fc.constantFrom(...flaws),
    reversed: fc.boolean(),
  });
}

type Row = ReturnType<typeof rowOf> extends fc.Arbitrary<infer Value> ? Value : never;

function read(rows: Row[]) {
  const written = rows.map(({ outcomes, meant, spell, write, flaw, reversed }, id) => {
    const pairs = [meant, 1000 - meant].map((share, index) => {
      const label = spell[index]?.(outcomes[flaw === "one label twice" ? 0 : index] ?? "");
      return `${JSON.stringify(label)}: ${flaw === "two scales" && index === 1 ? share / 1000 : write(share)}`;
    });
    if (reversed) pairs.reverse();
    return `{"id": ${id}, "probabilities": {${pairs.slice(flaw === "lone" ? 1 : 0).join(", ")}}}`;
  });
  const markets = rows.map(({ outcomes }, id) => marketOf(String(id), { outcomes }));
  return readAnswers(`Done.\n{"forecasts": [${written.join(",\n")}]}`, markets);
}

const asMeant = ({ meant }: Row) => ({ probabilities: [meant / 1000, (1000 - meant) / 1000] });

test("a whole row is read as meant, in any spelling of its labels and on any one scale", () => {
  const rows = fc.array(rowOf(sameLabel, Object.values(scales).flat(), ["none"]), { minLength: 1, maxLength: 5 });
  const property = fc.property(rows, (all) => void expect(read(all)).toEqual(all.map(asMeant)));
  fc.assert(property, { seed: 20261009, numRuns: 500 });
});

// Nothing can tell a lone 1 that means 1% from one that means certainty, unless other rows show the scale. So most of
// each answer's rows are whole, as the prompt asks.
test.each(Object.entries(scales))("among rows written as a %s, a flawed one is read as meant or missed", (_, ways) => {
  const flawed = rowOf([...sameLabel, ...otherLabel], ways, ["none", "lone", "one label twice", "two scales"]);
  const whole = fc.array(rowOf(sameLabel, ways, ["none"]), { minLength: 2, maxLength: 4 });
  const property = fc.property(flawed, whole, (row, others) => {
    // 0.1 and 0.999 add up to under 1.1, so the rules scale them as two fractions.
    fc.pre(row.flaw !== "two scales" || row.meant !== 1);
    const [answer] = read([row, ...others]);
    expect(answer).toEqual(answer && "missed" in answer ? { missed: expect.stringMatching(/\w/) } : asMeant(row));
  });
  fc.assert(property, { seed: 20261009, numRuns: 2000 });
});
