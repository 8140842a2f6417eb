// The formats of exports and sealed files. A released format never changes.
import { Refusal } from "../contract/failure.js";

export const formats = [1, 2, 3] as const;
export type Format = (typeof formats)[number];

/** The format of every export and seal that this release writes. */
export const currentFormat: Format = 3;

/** Files written by a later release. They may well be right, so this is never a discrepancy. */
export class NewerFormat extends Refusal {}

/**
 * The format that a file's JSON declares under `key`, where no such key means format 1. Null if the value names no
 * format. Throws NewerFormat, naming `subject`, if it is above `currentFormat`.
 */
export function declaredFormat(json: unknown, key: "export_format" | "seal_format", subject: string): Format | null {
  const declared: unknown = typeof json === "object" && json !== null && key in json ? Reflect.get(json, key) : 1;
  if (Number.isSafeInteger(declared) && Number(declared) > currentFormat) {
    throw new NewerFormat(
      `${subject} is in format ${declared}, and this Pitboss knows formats up to ${currentFormat}. ` +
        "Please upgrade Pitboss.",
    );
  }
  return formats.find((format) => format === declared) ?? null;
}
