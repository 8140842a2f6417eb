// A Debian server under QEMU's software emulation, reached by SSH.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa, type ResultPromise } from "execa";

const longestWaitMs = 400_000;

export class Machine {
  readonly #dir: string;
  #qemu: ResultPromise | null = null;

  constructor(name: string) {
    this.#dir = join(import.meta.dirname, "../../.cache/host", name);
  }

  async boot() {
    const options = `-accel tcg,thread=multi,tb-size=1024 -cpu qemu64 -smp 2 -m 3072 -nodefaults -display none
      -serial file:console.log -kernel kernel -initrd initrd -drive file=disk.img,format=raw,if=virtio -device virtio-rng-pci
      -netdev tap,id=lab,ifname=tap0,script=no,downscript=no -device virtio-net-pci,netdev=lab,romfile=`.split(/\s+/);
    const kernelLine = "root=/dev/vda ro console=ttyS0 net.ifnames=0 mitigations=off quiet";
    // setpriv ends the machine even if this process is killed.
    const command = ["--pdeathsig", "KILL", "qemu-system-x86_64", ...options, "-append", kernelLine];
    this.#qemu = execa("setpriv", command, { cwd: this.#dir, stdin: "ignore", stderr: "inherit", reject: false });
    await this.until("true");
  }

  async cutPower() {
    this.#qemu?.kill("SIGKILL");
    await this.#qemu;
  }

  /** Logs in and runs a command, whatever its exit code. */
  ssh(user: string, command: string, flags: string[] = []) {
    const settings = `IdentitiesOnly=yes IdentityAgent=none StrictHostKeyChecking=no UserKnownHostsFile=/dev/null
      LogLevel=ERROR BatchMode=yes ConnectTimeout=30 ServerAliveInterval=30`.split(/\s+/);
    const args = [
      "-F",
      "none",
      "-i",
      join(this.#dir, "key"),
      ...settings.flatMap((setting) => ["-o", setting]),
      ...flags,
    ];
    return execa("ssh", [...args, `${user}@192.168.77.2`, command], {
      reject: false,
      all: true,
      env: { TERM: "xterm" },
    });
  }

  /** Runs a script as the administrator, and gives its standard output. It must not fail. */
  async run(script: string) {
    const { exitCode, stdout, all } = await this.ssh("admin", `set -e\n${script}`);
    if (exitCode !== 0) throw new Error(`${script}\nexited with ${exitCode}:\n${all}`);
    return stdout;
  }

  /** Waits until a script succeeds. */
  async until(script: string) {
    const endMs = Date.now() + longestWaitMs;
    while ((await this.ssh("admin", script)).exitCode !== 0) {
      if (Date.now() > endMs) throw new Error(`This never came true: ${script}`);
      await sleep(2000);
    }
  }
}
