// Pitboss looks for vendors' CLIs and logins by default. No test may find the real ones.
import { chmodSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "./scratch.js";

const kept = /^(TMPDIR|NODE_ENV|VITEST.*|PITBOSS_TEST_.*)$/;
const root = scratchDir();
const home = join(root, "home");
const bin = join(root, "bin");
chmodSync(root, 0o755);
mkdirSync(home);
mkdirSync(bin);

/** The only programs on the tests' PATH. */
const programs =
  `bash bwrap cat chmod cp curl env false flock git gzip head id ip kill ls mkdir mkfifo mknod mount mv nsenter openssl
  pasta rm sed setpriv setsid sh sha256sum sleep stty tar taskset tee tmux touch true umount unshare
  grep ln mktemp npm sort tr uniq wc wget`.split(/\s+/);
const systemDirs = (process.env.PATH ?? "").split(":").concat("/usr/sbin", "/sbin");
for (const program of programs) {
  const found = systemDirs.map((dir) => join(dir, program)).find((path) => existsSync(path));
  if (found) symlinkSync(found, join(bin, program));
}
symlinkSync(process.execPath, join(bin, "node"));

for (const name of Object.keys(process.env)) {
  if (!kept.test(name)) delete process.env[name];
}
Object.assign(process.env, { HOME: home, PATH: bin, LANG: "C.UTF-8" });
