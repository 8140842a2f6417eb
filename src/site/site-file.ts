export interface SiteFile<Content extends string | Buffer = string | Buffer> {
  /** From the export's root. */
  path: string;
  /** JSON that decides the content, in one release. A file whose inputs have not changed need not be made again. */
  inputs: unknown;
  /** How every version of the file begins. A file at this path that begins otherwise is not Pitboss's. */
  signature: string | Buffer;
  content(): Content;
}

export const notice = "Written by Pitboss, which replaces this file.";

export const svgSignature = `<!-- ${notice} -->\n`;

export const pageSignature = `<!DOCTYPE html>\n${svgSignature}`;

/** How every PNG of a card's size begins. */
export const pngHeader: Buffer = Buffer.from(
  "89504e470d0a1a0a0000000d49484452000004b00000027608060000004f407b5c",
  "hex",
);

/** The notice is a text chunk: its length, its type, its text and its checksum. */
export const cardSignature: Buffer = Buffer.concat([
  pngHeader,
  Buffer.from("00000035", "hex"),
  Buffer.from(`tEXtComment\0${notice}`),
  Buffer.from("c3aacd4e", "hex"),
]);

/** The folders in which files come and go. One of Pitboss's there that is no longer the site's is removed. */
export const changingDirs = [
  "agents",
  "badges",
  "cards",
  "charts",
  "files",
  "incidents",
  "pairs",
  "questions",
  "rounds",
  "sweeps",
];
