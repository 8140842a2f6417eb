import { resolve } from "node:path";
import { formatCount } from "../../text/format.js";
import { packHome } from "../backup/pack-home.js";
import { unpackHome } from "../backup/unpack-home.js";
import type { Context } from "../context.js";
import { report } from "../output.js";

export async function backup(context: Context, path: string): Promise<void> {
  const file = resolve(path);
  report(context, { file, ...(await packHome(context.home, file)) }, ({ files, links }) =>
    [
      `Backed up ${formatCount(files, "file")} to ${file}. Secrets are not in it: keep secrets.env safe yourself.`,
      ...links.map((link) => `Left out the link ${link}.`),
    ].join("\n"),
  );
}

export async function restore(context: Context, path: string): Promise<void> {
  const { home } = context;
  await unpackHome(resolve(path), home);
  report(
    context,
    { home: home.dir, paused: true },
    () =>
      `Restored into ${home.dir}, paused.\nPut secrets.env back and read pitboss.toml, then run \`pitboss doctor\` and \`pitboss resume\`.`,
  );
}
