import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createBrotliDecompress } from "node:zlib";
import { InfrastructureError, messageOf } from "../../../../contract/failure.js";
import { minuteMs, secondMs } from "../../../../contract/units.js";
import type { Environment } from "../../../agent-runner.js";
import { isProgram } from "../../../find-program.js";
import { waitAtMost } from "../../../time-limit.js";

/** Unpacking normally takes a few seconds. */
const unpackLimitMs = minuteMs;

const unpackings = new Map<string, Promise<void>>();

/** Unpacks a Brotli-compressed CLI into the cache. Otherwise it would unpack itself into the fresh home of every run. */
export async function unpackOnce(archive: string, name: string, env: Environment): Promise<string> {
  const program = join(env.XDG_CACHE_HOME || join(env.HOME ?? homedir(), ".cache"), "pitboss", name);
  if (isProgram(program)) return program;
  const unpacking = unpackings.get(program) ?? unpack(archive, program).finally(() => unpackings.delete(program));
  unpackings.set(program, unpacking);
  // A read from a hung disk cannot be aborted, so the caller stops waiting and the unpacking carries on.
  if ((await waitAtMost(unpackLimitMs, unpacking)) === null) {
    throw new InfrastructureError("sandbox", `Unpacking ${archive} took over ${unpackLimitMs / secondMs} s.`);
  }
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
