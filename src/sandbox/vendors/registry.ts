import type { VendorCli } from "../../contract/contestant.js";
import { agy } from "./agy/agy.js";
import { claude } from "./claude/claude.js";
import { codex } from "./codex/codex.js";
import { gemini } from "./gemini/gemini.js";
import { grok } from "./grok/grok.js";
import type { Vendor } from "./vendor.js";

/** The only file that imports the vendors' folders. */
export const vendors: Record<VendorCli, Vendor> = { claude, codex, agy, gemini, grok };
