// Debian's promtool, for the tests. Its package is only unpacked, since installing it would start a Prometheus server.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root, say, succeeds } from "./run.mjs";

const unpackedDir = join(root, ".cache/promtool");
const installedFile = "/usr/bin/promtool";

export const promtoolFile = existsSync(installedFile) ? installedFile : join(unpackedDir, installedFile);

/** It has a package of its own from Debian 13 on. */
const unpack = `cd "$1" && apt-get -qq -o Dir::State::Lists="$1/lists" -o Dir::Cache="$1/lists" update &&
  for name in promtool prometheus; do apt-get -qq -o Dir::State::Lists="$1/lists" -o Dir::Cache="$1/lists" download $name 2>/dev/null && break; done &&
  dpkg-deb --fsys-tarfile ./*.deb | tar -x .${installedFile} && rm ./*.deb`;

export function ensurePromtool() {
  if (existsSync(promtoolFile)) return;
  say("fetching promtool");
  mkdirSync(join(unpackedDir, "lists/partial"), { recursive: true });
  if (!succeeds(["sh", "-c", unpack, "sh", unpackedDir]))
    say(`please install Prometheus's promtool as ${installedFile}`);
  rmSync(join(unpackedDir, "lists"), { recursive: true });
}
