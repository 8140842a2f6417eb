import { z } from "zod";

export const countSchema = z.int().nonnegative();
export const probabilitySchema = z.number().min(0).max(1);
export const dateSchema = z.iso.date();
export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/);
/** Unix seconds, up to the end of the year 9999. */
export const timeSchema = z.number().min(0).max(253_402_300_799);
export const intervalSchema = z.tuple([z.number(), z.number()]);
export const outcomesSchema = z.array(z.string()).min(2).max(1000);
export const verdictSchema = z.enum(["better", "worse", "inconclusive"]);
export const runStatusSchema = z.enum(["running", "ok", "failed", "infra"]);

export const mostContestants = 1000;
