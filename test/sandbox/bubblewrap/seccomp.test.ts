import { describe, expect, test } from "vitest";
import { seccompFilter } from "../../../src/sandbox/bubblewrap/seccomp.js";
import { play, shell } from "../../support/runner.js";
import { standIn } from "../vendors/stand-in.js";

/** From the kernel's unistd_64.h and asm-generic/unistd.h. */
const kernel = {
  x64: {
    abi: 0xc000003e,
    refused: [101, 248, 249, 250, 298, 310, 311, 312, 321, 323, 425, 426, 427, 438, 440],
    otherAbi: 0x40000003,
  },
  arm64: {
    abi: 0xc00000b7,
    refused: [117, 217, 218, 219, 241, 270, 271, 272, 280, 282, 425, 426, 427, 438, 440],
    otherAbi: 0x40000028,
  },
};
const [allow, eperm] = [0x7fff0000, 0x00050001];

/** Runs classic BPF as the kernel does, on a `seccomp_data` of a call's number and its ABI. */
function verdictOf(filter: Uint8Array, callNumber: number, abi: number) {
  const program = Buffer.from(filter);
  let accumulator = 0;
  for (let at = 0; ; at += 8) {
    const [code, operand] = [program.readUInt16LE(at), program.readUInt32LE(at + 4)];
    if (code === 0x06) return operand;
    if (code === 0x20) accumulator = [callNumber, abi][operand / 4] ?? Number.NaN;
    else {
      const holds = { 21: accumulator === operand, 53: accumulator >= operand }[code];
      expect(holds).toBeDefined();
      at += 8 * program.readUInt8(at + (holds ? 2 : 3));
    }
  }
}

describe.each(["x64", "arm64"] as const)("the filter for %s", (arch) => {
  const { abi, refused, otherAbi } = kernel[arch];
  const calls = Array.from({ length: 500 }, (_, number) => number);

  test("refuses the listed calls and no other", () => {
    expect(calls.filter((call) => verdictOf(seccompFilter(arch), call, abi) !== allow)).toEqual(refused);
    expect(refused.map((call) => verdictOf(seccompFilter(arch), call, abi))).toEqual(refused.map(() => eperm));
  });

  test("refuses every call of a 32-bit ABI", () => {
    expect(calls.filter((call) => verdictOf(seccompFilter(arch), call, otherAbi) !== eperm)).toEqual([]);
    expect(calls.filter((call) => verdictOf(seccompFilter(arch), call + 0x40000000, abi) !== eperm)).toEqual([]);
  });
});

test("no sandbox starts on a machine for which there is no filter", () => {
  expect(() => seccompFilter("riscv64")).toThrow("x64 or arm64");
});

test("the kernel refuses each listed call in a real sandbox", async () => {
  const { refused } = kernel[process.arch as "x64" | "arm64"];
  // Unfiltered, these arguments would give EINVAL, ESRCH, EBADF or EFAULT.
  const errnos = `perl -e 'for (@ARGV) { syscall($_ + 0, -1, -1, -1, -1, -1, -1); print $! + 0, " " }' ${refused.join(" ")}`;
  const { answer } = await play(shell(`${errnos}; grep -c '^Seccomp:.2' /proc/1/status`));
  expect(answer).toBe(`${refused.map(() => "1").join(" ")} 1`);
});

test("an agent cannot write another process's memory, or its own, through /proc", async () => {
  const script = `sleep 100 & for path in /proc/{$!,$!/task/$!,1,self,1/root/proc/$!}/mem; do (exec 3<>$path) 2>&1; done
    unshare -Ump --mount-proc true 2>/dev/null || echo "no new /proc"`;
  const lines = (await play(shell(script))).answer.split("\n");
  expect(lines).toEqual([...Array(5).fill(expect.stringMatching(/mem: Read-only file system$/)), "no new /proc"]);
});

test("SIGUSR1 opens no debugger in a CLI that runs on Node, whatever NODE_OPTIONS the operator adds", async () => {
  const signalItself = `node -e 'process.kill(process.pid, "SIGUSR1");
    setTimeout(() => console.error(require("inspector").url() ?? "closed", process.title), 500)'`;
  const { contestant, env } = standIn("gemini", signalItself, { env: ["NODE_OPTIONS"] });
  const run = await play(contestant, { env: { ...env, NODE_OPTIONS: "--title=own" } });
  expect(run.textsOf("stderr")).toEqual(["closed own"]);
});
