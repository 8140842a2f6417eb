// Words a coded entry for readers. Its params may come from a stranger's export, so they are checked first.
import type { ReactNode } from "react";
import * as z from "zod";
import type { Coded } from "../../contract/coded.js";
import type { Words } from "../language/words.js";
import { valueAt } from "../value-at.js";

interface Reading<Params, Told> {
  schema: z.ZodType;
  /** Null if the params name something that this release does not know. */
  tell: (params: Params, words: Words) => Told | null;
}

/** One reading for each code, which takes the params that the engine gives that code. */
export type Readings<Entry extends { code: string; params: unknown }, Told> = {
  [Each in Entry as Each["code"]]: Reading<Each["params"], Told>;
};

export function reading<Shape extends z.ZodRawShape, Told>(
  shape: Shape,
  tell: (params: z.infer<z.ZodObject<Shape>>, words: Words) => Told | null,
): Reading<z.infer<z.ZodObject<Shape>>, Told> {
  return { schema: z.object(shape), tell };
}

/** Null for an entry with no code, an unknown one, or params that do not fit it. */
export function readCoded<Told>(
  readings: Record<string, Reading<never, Told>>,
  { code, params }: Coded,
  words: Words,
): Told | null {
  const found = valueAt(readings, code ?? "");
  const parsed = found?.schema.safeParse(params ?? {});
  return found && parsed?.success ? found.tell(parsed.data as never, words) : null;
}

/** A param that is one of a table's keys. */
export function keyParam<Key extends string>(table: Record<Key, unknown>): z.ZodType<Key> {
  return z.enum(Object.keys(table) as Key[]);
}

export const countParam = z.int().nonnegative();
export const dateParam = z.iso.date();
export const timeParam = z.number().min(0).max(Date.UTC(9999, 0));

/** An incident, a change or a step, as a reader gets it. In English each part is plain text. */
export interface News {
  title: ReactNode;
  sentences: ReactNode[];
  /** Set out as a list. */
  points: ReactNode[];
}

/** A sentence that is false, null or empty is left out. */
export function news(title: ReactNode, sentences: ReactNode[] = [], points: ReactNode[] = []): News {
  return { title, sentences: sentences.filter(Boolean), points };
}
