import * as z from "zod";
import type { Params } from "../../contract/coded.js";
import { described, nullable, plain, since } from "../encoding/encoder.js";
import { textOrNull } from "../encoding/values.js";
import { fact } from "./table.js";

const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const value = z.union([scalar, z.array(scalar)]);
const row = z.record(z.string(), value);
const paramsSchema = z.record(z.string(), z.union([value, row, z.array(row)]));
/** The published schema leaves the values open, since in full it would be nested deeper than `verify` reads. */
const params = plain(
  z
    .record(z.string(), z.unknown())
    .refine((json) => paramsSchema.safeParse(json).success, "is nested too deep") as z.ZodType<Params>,
);

/** `code` is not a closed list, so that a new kind of entry needs no new format. */
export const codedFacts = {
  code: fact("code", since(3, described(textOrNull, "Null in an entry of an earlier release"), null)),
  params: fact("params", since(3, described(nullable(params), "All that the entry says, as data"), null)),
};
