import { Refusal } from "../contract/failure.js";

export const takeOverWords =
  "If the original home is gone for good, run `pitboss restore --take-over`. If its site has published anything since the backup, restore again into an empty home with --catch-up.";

export function copyRefusal(dir: string): Refusal {
  return new Refusal(
    `This home is a restored copy, and ${dir} may be the original's site. To look at the copy, export to a new folder. ${takeOverWords}`,
  );
}
