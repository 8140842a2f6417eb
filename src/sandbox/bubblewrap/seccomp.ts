// The seccomp filter of every sandbox, as a classic BPF program.

/** Calls that reach into another process, or into parts of the kernel that no agent needs. */
export const refusedCalls = {
  ptrace: { x64: 101, arm64: 117 },
  process_vm_readv: { x64: 310, arm64: 270 },
  process_vm_writev: { x64: 311, arm64: 271 },
  process_madvise: { x64: 440, arm64: 440 },
  pidfd_getfd: { x64: 438, arm64: 438 },
  kcmp: { x64: 312, arm64: 272 },
  keyctl: { x64: 250, arm64: 219 },
  add_key: { x64: 248, arm64: 217 },
  request_key: { x64: 249, arm64: 218 },
  bpf: { x64: 321, arm64: 280 },
  perf_event_open: { x64: 298, arm64: 241 },
  userfaultfd: { x64: 323, arm64: 282 },
  io_uring_setup: { x64: 425, arm64: 425 },
  io_uring_enter: { x64: 426, arm64: 426 },
  io_uring_register: { x64: 427, arm64: 427 },
};

/** The kernel's AUDIT_ARCH values. Another ABI numbers its calls differently, so it is refused whole. */
const nativeAbi = { x64: 0xc000003e, arm64: 0xc00000b7 };
/** The x32 ABI shares x64's value, and sets this bit in a call's number. */
const x32Bit = 0x40000000;

const opcode = { load: 0x20, jumpIfEqual: 0x15, jumpIfAtLeast: 0x35, return: 0x06 };
const offset = { callNumber: 0, abi: 4 };
const verdict = { allow: 0x7fff0000, failWithEperm: 0x00050001 };

/** `refuseIf` is the outcome of a jump's comparison that leads to the last instruction, the refusal. */
type Instruction = [opcode: number, operand: number, refuseIf?: boolean];

const instructionBytes = 8;

export function seccompFilter(arch: string = process.arch): Uint8Array {
  if (arch !== "x64" && arch !== "arm64") throw new Error(`A sandbox needs an x64 or arm64 machine, not ${arch}.`);
  const program: Instruction[] = [
    [opcode.load, offset.abi],
    [opcode.jumpIfEqual, nativeAbi[arch], false],
    [opcode.load, offset.callNumber],
    [opcode.jumpIfAtLeast, x32Bit, true],
    ...Object.values(refusedCalls).map((numbers): Instruction => [opcode.jumpIfEqual, numbers[arch], true]),
    [opcode.return, verdict.allow],
    [opcode.return, verdict.failWithEperm],
  ];
  const bytes = Buffer.alloc(program.length * instructionBytes);
  for (const [index, [code, operand, refuseIf]] of program.entries()) {
    const at = index * instructionBytes;
    bytes.writeUInt16LE(code, at);
    if (refuseIf !== undefined) bytes.writeUInt8(program.length - index - 2, at + (refuseIf ? 2 : 3));
    bytes.writeUInt32LE(operand, at + 4);
  }
  return bytes;
}
