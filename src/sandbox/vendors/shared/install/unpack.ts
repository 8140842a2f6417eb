import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createBrotliDecompress } from "node:zlib";
import { InfrastructureError, messageOf } from "../../../../contract/failure.js";
import type { Environment } from "../../../agent-runner.js";

const unpackings = new Map<string, Promise<void>>();

/** Unpacks a Brotli-compressed CLI into the cache. Otherwise it would unpack itself into the fresh home of every run. */
export async function unpackOnce(archive: string, name: string, env: Environment): Promise<string> {
  const program = join(env.XDG_CACHE_HOME || join(env.HOME ?? homedir(), ".cache"), "pitboss", name);
  if (existsSync(program)) return program;
  if (!unpackings.has(program)) {
    const unpacking = unpack(archive, program).finally(() => unpackings.delete(program));
    unpackings.set(program, unpacking);
  }
  await unpackings.get(program);
  return program;
}

async function unpack(archive: string, program: string): Promise<void> {
  const partial = `${program}.${process.pid}.partial`;
  try {
    await mkdir(dirname(program), { recursive: true });
    const output = createWriteStream(partial, { mode: 0o755, flush: true });
    await pipeline(createReadStream(archive), createBrotliDecompress({ chunkSize: 1 << 20 }), output);
    await rename(partial, program);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw new InfrastructureError("sandbox", `Cannot unpack ${archive} to ${program}: ${messageOf(error)}`);
  }
}
