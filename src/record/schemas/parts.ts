import * as z from "zod";

/** Validation stops at the first wrong value, so a file with a million of them is as cheap to reject as one. */
const abort = { abort: true };

export const countSchema = z.int().min(0, abort);
export const probabilitySchema = z.number().min(0, abort).max(1, abort);
export const dateSchema = z.iso.date(abort);
export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/, abort);
export const timeSchema = z.number().min(0, abort).max(253_402_300_799, abort).describe("Unix seconds");
export const tokensSchema = z.number().min(0, abort).max(1e9, abort);
export const intervalSchema = z.tuple([z.number(), z.number()]);
export const seriesSchema = z.array(z.tuple([timeSchema, z.number()]));
export const outcomesSchema = z.array(z.string()).min(2, abort).max(1000, abort);
export const verdictSchema = z.enum(["better", "worse", "inconclusive"]);
export const runStatusSchema = z.enum(["running", "ok", "failed", "infra"]);
export const textOrNull = z.string().nullable();
export const numberOrNull = z.number().nullable();

export const mostContestants = 200;
export const mostSweptMarkets = 500;
