import type { Warning } from "../../../contract/notices.js";
import type { HomeReader } from "../../store/home-reader.js";

export function watchedUseWarnings(_reader: HomeReader): Warning[] {
  return [];
}
