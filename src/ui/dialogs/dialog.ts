import { messageOf } from "../../contract/failure.js";
import type { Actions } from "../../contract/operations.js";
import type { QueryResult } from "../data/queries.js";
import { fit, wrap } from "../layout/fit.js";
import { accent, bad, badge, dim, joined, type Line, plain, spaces, strong } from "../layout/line.js";
import type { Context } from "../pages/page.js";

export interface FormField {
  label: string;
  /** A field without choices takes text. */
  choices?: string[];
  /** The text may stay empty. */
  optional?: boolean;
}

/** An action's dialog: an explanation, the fields to fill in, and what to do on Enter. */
export interface Form {
  title: string;
  /** What Enter does, such as "void it". */
  verb: string;
  fields: FormField[];
  /** The text above the fields. The action cannot be confirmed until `ready` is true. */
  explain(context: Context): { lines: Line[]; ready: boolean };
  /** Takes a value for each field, and returns a message for the operator. */
  submit(actions: Actions, values: string[]): Promise<string>;
}

const labelWidth = 13;
const maxFieldRows = 3;

/** A form being filled in. */
export class Dialog {
  problem: string | null = null;
  busy = false;
  private readonly values: string[];
  private ready = false;

  constructor(readonly form: Form) {
    this.values = form.fields.map(({ choices }) => choices?.[0] ?? "");
  }

  get hasChoices(): boolean {
    return this.form.fields.some(({ choices }) => choices);
  }

  /** Changes the form's text. A form has at most one text field and one choice, so neither needs the focus. */
  edit(change: (text: string) => string): void {
    const index = this.form.fields.findIndex(({ choices }) => !choices);
    if (index < 0 || this.busy) return;
    this.values[index] = change(this.values[index] ?? "");
    this.problem = null;
  }

  choose(step: 1 | -1): void {
    for (const [index, { choices }] of this.form.fields.entries()) {
      if (!choices || this.busy) continue;
      this.values[index] = choices.at((choices.indexOf(this.values[index] ?? "") + step) % choices.length) ?? "";
    }
  }

  /** Submits the form and returns its message. Returns null if it was not submitted or failed, as `problem` says. */
  async confirm(actions: Actions): Promise<string | null> {
    if (this.busy || !this.ready) return null;
    const values = this.values.map((value) => value.trim());
    const missing = this.form.fields.find(({ optional }, index) => !optional && values[index] === "");
    this.problem = missing ? `${missing.label} is needed.` : null;
    if (missing) return null;
    this.busy = true;
    try {
      return await this.form.submit(actions, values);
    } catch (error) {
      this.problem = messageOf(error);
      return null;
    } finally {
      this.busy = false;
    }
  }

  /** The dialog's rows. In a short window the explanation is cut, never the fields. */
  lines(context: Context): Line[] {
    const { lines, ready } = this.form.explain(context);
    this.ready = ready;
    const fields = this.form.fields.flatMap((field, index) =>
      fieldRows(field, this.values[index] ?? "", context.width),
    );
    const progress = this.busy ? [[dim("Working…")]] : [];
    const problem = this.problem === null ? [] : wrap([bad(this.problem)], context.width).slice(0, 4);
    const below = [...fields, ...progress, ...problem];
    const room = context.height - below.length - 1;
    const explanation = lines.length > room ? [...lines.slice(0, room - 1), [dim("… more in a taller window")]] : lines;
    return below.length === 0 ? explanation : [...explanation, [], ...below];
  }
}

/** An explanation that needs a report, and is not ready until the report has loaded. */
export function explainWhenLoaded<Value>(
  { value, error }: QueryResult<Value>,
  { width }: Context,
  explain: (value: Value) => Line[],
): ReturnType<Form["explain"]> {
  if (error !== null) return { lines: wrap([bad(error)], width), ready: false };
  return value === null ? { lines: [[dim("Loading…")]], ready: false } : { lines: explain(value), ready: true };
}

function fieldRows({ label, choices, optional }: FormField, value: string, width: number): Line[] {
  const lead = fit([strong(label)], labelWidth);
  if (!choices)
    return wrap([plain(value), accent("█"), dim(optional && !value ? " optional" : "")], width, lead).slice(
      -maxFieldRows,
    );
  const options = choices.map((choice) => (choice === value ? badge(accent(choice)) : dim(` ${choice} `)));
  return wrap(joined(options, spaces(1)), width, lead);
}
