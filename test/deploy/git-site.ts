import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchDir } from "../support/scratch.js";

export const deployScript = join(import.meta.dirname, "../../deploy/publish-to-git.sh");

export function git(dir: string, ...args: string[]) {
  return execFileSync("git", ["-C", dir, ...args], { encoding: "utf8", stdio: "pipe" }).trimEnd();
}

/** Null removes the file. */
export function writeFiles(dir: string, files: Record<string, string | null>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    if (text === null) rmSync(join(dir, path));
    else writeFileSync(join(dir, path), text);
  }
}

/** An empty repository, and the engine's clone of it. */
export function gitSite() {
  const remote = scratchDir();
  git(remote, "init", "--bare", "--initial-branch=main");
  const clone = () => {
    const dir = scratchDir();
    git(dir, "clone", "-c", "user.name=Someone", "-c", "user.email=someone@example.test", remote, ".");
    return dir;
  };
  return {
    remote,
    site: clone(),
    clone,
    tip: () => git(remote, "rev-parse", "main"),
    shown: (path: string) => git(remote, "show", `main:${path}`),
    /** Commits from another clone, as a git host's own pages do. */
    commitOnRemote(files: Record<string, string | null>) {
      const other = clone();
      writeFiles(other, files);
      git(other, "add", "--all");
      git(other, "commit", "-m", "By hand");
      git(other, "push", "origin", "HEAD");
      return other;
    },
  };
}
