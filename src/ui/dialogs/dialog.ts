import { messageOf } from "../../contract/failure.js";
import type { Actions } from "../../contract/operations.js";
import type { QueryResult } from "../data/queries.js";
import { fit, wrap } from "../layout/fit.js";
import { accent, bad, badge, dim, joined, type Line, plain, spaces, strong } from "../layout/line.js";
import type { Context, Route } from "../pages/page.js";

/** A dialog: an explanation, the fields to fill in, and what to do on Enter. */
export interface Form {
  title: string;
  /** What Enter does, such as "void it". */
  verb: string;
  /** A form has at most one choice and one text field, so neither needs the focus. */
  choice?: { label: string; options: string[] };
  /** `suggestion` is used if nothing is typed. */
  text?: { label: string; optional?: boolean; suggestion?: string };
  /** The view under the dialog has nothing left to show once the action is done. */
  leavesView?: boolean;
  /** The text above the fields. The action cannot be confirmed until `ready` is true. */
  explain(context: Context): { lines: Line[]; ready: boolean };
  /** Returns a message for the operator, or a route to open. */
  submit(actions: Actions, typed: string, chosen: string): Promise<string | Route>;
}

const labelWidth = 13;
const maxFieldRows = 3;

/** A form being filled in. */
export class Dialog {
  problem: string | null = null;
  busy = false;
  private typed = "";
  private chosen: string;
  private ready = false;

  constructor(readonly form: Form) {
    this.chosen = form.choice?.options[0] ?? "";
  }

  edit(change: (text: string) => string): void {
    if (!this.form.text || this.busy) return;
    this.typed = change(this.typed);
    this.problem = null;
  }

  choose(step: 1 | -1): void {
    const options = this.form.choice?.options ?? [];
    if (!this.busy) this.chosen = options.at((options.indexOf(this.chosen) + step) % options.length) ?? "";
  }

  /** Submits the form and returns its result. Returns null if it was not submitted or failed, as `problem` says. */
  async confirm(actions: Actions): Promise<string | Route | null> {
    if (this.busy || !this.ready) return null;
    const { choice, text } = this.form;
    const typed = this.typed.trim() || (text?.suggestion ?? "");
    const missing = (this.chosen === "" && choice) || (typed === "" && !text?.optional && text);
    this.problem = missing ? `${missing.label} is needed.` : null;
    if (missing) return null;
    this.busy = true;
    try {
      return await this.form.submit(actions, typed, this.chosen);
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
    const progress = this.busy ? [[dim("Working…")]] : [];
    const problem = this.problem === null ? [] : wrap([bad(this.problem)], context.width).slice(0, 4);
    const below = [...this.choiceRows(context), ...this.textRows(context), ...progress, ...problem];
    const room = context.height - below.length - 1;
    const explanation = lines.length > room ? [...lines.slice(0, room - 1), [dim("… more in a taller window")]] : lines;
    return below.length === 0 ? explanation : [...explanation, [], ...below];
  }

  private choiceRows({ width }: Context): Line[] {
    const { choice } = this.form;
    if (!choice) return [];
    const options = choice.options.map((each) => (each === this.chosen ? badge(accent(each)) : dim(` ${each} `)));
    return wrap(joined(options, spaces(1)), width, fit([strong(choice.label)], labelWidth));
  }

  private textRows({ width }: Context): Line[] {
    const { text } = this.form;
    if (!text) return [];
    const placeholder = text.suggestion ?? (text.optional ? " optional" : "");
    const line = [plain(this.typed), accent("█"), dim(this.typed ? "" : placeholder)];
    return wrap(line, width, fit([strong(text.label)], labelWidth)).slice(-maxFieldRows);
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
