import type { RulesInForce } from "../../contract/answers.js";
import { type Rules, standardRules } from "../../contract/rules.js";
import { heads } from "../../text/heads.js";
import { amendableWords, changeWords, standardRuleWords } from "../../text/rules.js";
import { seasonWords } from "../../text/status.js";
import { fit } from "../layout/fit.js";
import { accent, dim, heading, type Line, plain, spaces, warn } from "../layout/line.js";
import { labelled, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Context, type Page, whenLoaded } from "./page.js";

const ruleWidth = 36;

export function rulesPage(context: Context): Page {
  return whenLoaded(context.queries.read("rules"), (book) => {
    const amendments = book.pendingAmendments.map((change) => paragraph(warn(change)));
    const seasons = book.seasons.map((date, index) =>
      labelled(seasonWords(index + 1), [
        plain(`from ${date}`),
        accent(context.status.season === index + 1 ? "  now" : ""),
      ]),
    );
    const changes = book.changelog
      .toReversed()
      .map((entry) => labelled(entry.date, [plain(changeWords(entry)), dim(entry.reason ? `  ${entry.reason}` : "")]));
    const prompt = (text: string): Paragraph[] =>
      text
        .trim()
        .split("\n")
        .map((line) => paragraph(line));
    const paragraphs = [
      ...part(heads.pendingAmendment, "configured, but not yet amended", amendments),
      ...part("Rules in force", amendableWords(book), ruleRows(book, context.width)),
      ...part("Seasons", "", seasons),
      ...part("Changelog", "newest first", changes),
      ...part("Prompt for a round", "", prompt(book.prompts.round)),
      ...part("Added for high stakes", "", prompt(book.prompts.highStakes)),
      ...part("Prompt for the sweep", "", prompt(book.prompts.sweep)),
    ];
    return { kind: "document", intro: [], paragraphs };
  });
}

function part(title: string, remark: string, body: Paragraph[]): Paragraph[] {
  return body.length === 0 ? [] : [paragraph([heading(title), dim(`  ${remark}`)]), ...body, paragraph()];
}

/** The rules in as many columns as fit, read downwards. */
function ruleRows({ rules }: RulesInForce, width: number): Paragraph[] {
  const names = Object.keys(standardRules) as (keyof Rules)[];
  const amended = names.filter((name) => rules[name] !== standardRules[name]);
  const cells = names.map((name): Line => {
    const value = amended.includes(name) ? warn(`${rules[name]} *`) : plain(String(rules[name]));
    return [...fit([dim(name.padEnd(23)), value], ruleWidth), spaces(2)];
  });
  const height = Math.ceil(cells.length / Math.floor(width / (ruleWidth + 2)));
  const rows = Array.from({ length: height }, (_, row) => cells.filter((_, index) => index % height === row).flat());
  const footnotes = amended.map((name) => [warn("* "), dim(`${name} is ${standardRuleWords(name)}`)]);
  return [...rows, ...footnotes].map((line) => paragraph(line));
}
