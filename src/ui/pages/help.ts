import { runMarksLegend } from "../../text/digest.js";
import { outputMarks } from "../layout/agent-output.js";
import { fit } from "../layout/fit.js";
import { accent, dim, heading, joined, plain, spaces } from "../layout/line.js";
import { type Paragraph, paragraph } from "../layout/paragraph.js";
import type { Context, Page } from "./page.js";

const keysWidth = 19;

export function helpPage({ keyHelp }: Context): Page {
  const groups = keyHelp.flatMap(({ title, keys }): Paragraph[] => [
    paragraph(heading(title)),
    ...keys.map(({ label, help }) => ({ lead: fit([spaces(2), accent(label)], keysWidth), body: [plain(help)] })),
    paragraph(),
  ]);
  const marks = Object.values(outputMarks)
    .filter(({ mark }) => mark !== " ")
    .map(({ mark, tone, meaning }) => [tone(mark), dim(`\u00a0${meaning}`)]);
  const legend = [
    paragraph(heading("Marks in an agent's output")),
    { lead: [spaces(2)], body: joined(marks, spaces(3)) },
    paragraph(),
    paragraph(heading("Marks of a contestant's last runs")),
    { lead: [spaces(2)], body: [dim(runMarksLegend)] },
  ];
  return { kind: "document", intro: [], paragraphs: [...groups, ...legend] };
}
