import * as z from "zod";
import { toMicros } from "../../../contract/units.js";
import { areDistinctLabels, outcomeIndexOf } from "../../../record/rules/labels.js";
import { shown } from "../../../text/shown.js";

const maxOutcomes = 20;

const text = (maxChars: number): z.ZodString => z.string().trim().min(1).max(maxChars);

/** JSON writers often leave the quotes off an id. */
const name = z.preprocess((value) => (Number.isSafeInteger(value) ? String(value) : value), text(200));

const isoTime = z.iso.datetime({
  offset: true,
  error: ({ input }) => `must be a time with its zone, like "2026-10-09T16:00:00Z", not ${shown(input)}`,
});

/** Python and SQL write a space for the T, and `strftime` an offset with no colon. */
const timeMs = z
  .string()
  .trim()
  .transform((time) => time.replace(/(?<=^[\d-]{10}) /, "T").replace(/(?<=:\d\d(?:\.\d+)?[+-]\d\d)\d\d$/, ":$&"))
  .pipe(isoTime)
  .transform(Date.parse);

const priceList = z.array(z.number().min(0).max(1));

const ask = z.tuple([z.number().gt(0).lt(1), z.number().nonnegative()]);

/** One line of a replay file. */
export const replayLineSchema = z
  .strictObject({
    id: name.refine((id) => !/[|\p{Cc}]/u.test(id), "must not hold a | or a control character"),
    event: name.nullish(),
    category: text(100),
    question: text(2000),
    description: z.string().max(20_000).nullish(),
    outcomes: z.array(text(200)).min(2).max(maxOutcomes, { abort: true }),
    prices: priceList,
    closing_prices: priceList.nullish(),
    asks: z.array(z.array(ask).max(1000)).nullish(),
    volume: z.number().nonnegative().nullish(),
    opens_at: timeMs,
    closes_at: timeMs,
    resolves_at: timeMs,
    winner: z.string().nullable(),
  })
  .superRefine(({ outcomes, prices, closing_prices, asks, winner, ...times }, context) => {
    const expect = (holds: boolean, key: string, message: string): void => {
      if (!holds) context.addIssue({ code: "custom", path: [key], message });
    };
    const oneEach = `must have one entry for each of the ${outcomes.length} outcomes`;
    expect(areDistinctLabels(outcomes), "outcomes", "must differ from each other in more than case");
    expect(prices.length === outcomes.length, "prices", `${oneEach}, not ${prices.length}`);
    expect(
      prices.some((price) => price > 0),
      "prices",
      "must not all be 0",
    );
    if (closing_prices) {
      expect(closing_prices.length === outcomes.length, "closing_prices", `${oneEach}, not ${closing_prices.length}`);
      expect(
        closing_prices.some((price) => toMicros(price) > 0),
        "closing_prices",
        "must not all be 0",
      );
    }
    expect(!asks || asks.length === outcomes.length, "asks", `${oneEach}, not ${asks?.length}`);
    expect(times.closes_at > times.opens_at, "closes_at", "must be after opens_at");
    expect(times.resolves_at > times.opens_at, "resolves_at", "must be after opens_at");
    if (winner === null) {
      expect(outcomes.length === 2, "winner", "can be null, a 50/50 result, only with two outcomes");
    } else {
      const isOutcome = outcomeIndexOf(outcomes, winner) >= 0;
      expect(isOutcome, "winner", `must be ${outcomes.map(shown).join(", ")} or null, not ${shown(winner)}`);
    }
  });

export type ReplayLine = z.infer<typeof replayLineSchema>;
