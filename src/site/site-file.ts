export interface SiteFile {
  /** From the export's root. */
  path: string;
  /** JSON that decides the text, in one release. A file whose inputs have not changed need not be made again. */
  inputs: unknown;
  /** How every version of the file begins. A file at this path that begins otherwise is not Pitboss's. */
  signature: string;
  text(): string;
}

/** How every HTML page begins. */
export const pageSignature = "<!DOCTYPE html>\n<!-- Written by Pitboss, which replaces this file. -->\n";

/** The folders in which pages come and go. A page there that is no longer one of the site's is removed. */
export const pageDirs = ["agents", "incidents", "pairs", "questions", "rounds", "sweeps"];
