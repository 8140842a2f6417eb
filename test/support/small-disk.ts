import { once } from "node:events";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { pitbossProgram } from "./pitboss.js";
import { scratchDir } from "./scratch.js";

/** A tmpfs of that size, in a mount namespace that lasts for the test. Only what `inside` runs can see it at `dir`. */
export async function smallDisk(bytes: number, options = "") {
  const dir = scratchDir();
  const script = `mount -t tmpfs -o size=${bytes}${options} none ${dir} && echo && exec cat`;
  const holder = execa("unshare", ["-rm", "sh", "-c", script], { reject: false });
  onTestFinished(async () => {
    holder.stdin.end();
    await holder;
  });
  await once(holder.stdout, "data");
  const inside = (...command: string[]) =>
    execa("nsenter", ["-t", String(holder.pid), "-U", "-m", "--preserve-credentials", ...command], { reject: false });
  return {
    dir,
    /** The same folder, as this process reaches it. */
    fromOutside: `/proc/${holder.pid}/root${dir}`,
    inside,
    pitboss: (...args: string[]) => inside(process.execPath, pitbossProgram, ...args),
  };
}
