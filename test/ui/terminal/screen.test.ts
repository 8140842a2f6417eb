import xterm from "@xterm/headless";
import fc from "fast-check";
import { expect, test } from "vitest";
import { truncate } from "../../../src/ui/layout/fit.js";
import { accent, bad, badge, dim, plain, strong, toAnsi } from "../../../src/ui/layout/line.js";
import { Screen } from "../../../src/ui/terminal/screen.js";

const [cols, rows] = [30, 12];

/** What a terminal shows after these bytes: each visible cell with its style. */
function shownAfter(bytes: string): Promise<string[]> {
  const terminal = new xterm.Terminal({ cols, rows, convertEol: true, allowProposedApi: true });
  const cellAt = (row: number, column: number) => {
    const cell = terminal.buffer.active.getLine(row)?.getCell(column);
    if (!cell?.getChars().trim() && !cell?.isInverse()) return " ";
    return [cell.getChars(), cell.getFgColor(), ...[cell.isBold(), cell.isDim(), cell.isInverse()].map(Boolean)].join();
  };
  const read = () =>
    Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, column) => cellAt(row, column)).join("|"),
    );
  return new Promise((resolve) => terminal.write(`\x1b[?1049h\x1b[?7l${bytes}`, () => resolve(read())));
}

const span = fc
  .tuple(
    fc.constantFrom(plain, dim, strong, accent, (text: string) => badge(bad(text))),
    fc.constantFrom("owl", " ", "a  b", "──", "東京", "        "),
  )
  .map(([tone, text]) => tone(text));
const row = fc.array(span, { maxLength: 8 }).map((line) => toAnsi(truncate(line, cols)));
/** Removing rows at one place and adding them at another makes the rest scroll. */
const edit = fc.record({ from: fc.nat(rows - 3), to: fc.nat(rows - 3), added: fc.array(row, { maxLength: 3 }) });

test("after any series of frames, a terminal shows just what the last one holds", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(row, { minLength: rows, maxLength: rows }),
      fc.array(edit, { maxLength: 6 }),
      async (first, edits) => {
        const screen = new Screen(true);
        let frame = first;
        let bytes = screen.update(frame.join("\n"));
        for (const { from, to, added } of edits) {
          frame = frame.toSpliced(from, added.length).toSpliced(to, 0, ...added);
          bytes += screen.update(frame.join("\n"));
        }
        expect(await shownAfter(bytes)).toEqual(await shownAfter(frame.join("\n")));
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test("only changed cells are sent, and nothing for the same frame", () => {
  const screen = new Screen(true);
  screen.update("title\n3:12 left");
  expect(screen.update("title\n3:11 left")).toBe("\x1b[?2026h\x1b[2;4H1\x1b[?2026l");
  expect(screen.update("title\n3:11 left")).toBe("");
});

test("a log that grows by a line is scrolled, not sent again", () => {
  const log = (first: number) =>
    ["title", ...[..."abcdefghijk"].slice(first, first + 10).map((letter) => letter.repeat(9)), "hints"].join("\n");
  const screen = new Screen(true);
  screen.update(log(0));
  expect(screen.update(log(1)).match(/(.)\1{8}/g)).toEqual(["kkkkkkkkk"]);
});

test("without colour, weight and reverse remain", () => {
  expect(new Screen(false).update(toAnsi([badge(bad("x")), accent("y")]))).toContain("\x1b[1;7m x \x1b[my");
});
