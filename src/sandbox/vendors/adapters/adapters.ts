import type { VendorCli } from "../../../contract/contestant.js";
import type { Adapter } from "./adapter.js";
import { agy } from "./agy.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";
import { grok } from "./grok.js";

export const adapters: Record<VendorCli, Adapter> = { claude, codex, agy, gemini, grok };
