// What a run used of the CPU and the network. It is for the operator, and is never exported.

export interface ByteCounts {
  sentBytes: number;
  receivedBytes: number;
  /** Both ways, on the sandbox's loopback: DNS, with an allowed server of the host's, and among its own processes. */
  loopbackBytes: number;
}

export interface Traffic extends ByteCounts {
  /** Real time from the run's start to its last traffic that was more than keep-alives, or null if it had none at all. */
  lastTrafficMs: number | null;
}

/** What a vendor's CLI has shown of its model and its tools. Times are real, and count from the run's start. */
export interface Activity {
  /** Null if the model has sent nothing. Pings, retries and keep-alives are not its data. */
  lastDataMs: number | null;
  /** Since when the model has sent nothing while no tool ran. Null while a tool runs. */
  silentSinceMs: number | null;
  /** The start of the last call's line in the transcript. */
  lastTool: { text: string; atMs: number } | null;
}

export interface Resources {
  /** Time on a CPU, summed over the run's threads. */
  cpuMs: number;
  /** Time for which its threads were ready to run and had no CPU, summed likewise. */
  cpuWaitMs: number;
  /** Null on the host's network, where nothing counts one run's bytes. */
  traffic: Traffic | null;
  /** Only a vendor's run has it. */
  activity?: Activity;
}

/** A run's use of the CPU in a short span of its clock. */
export interface CpuSpan {
  lengthMs: number;
  cpuMs: number;
  cpuWaitMs: number;
  /** For how much of the span it was ready to run. A thread that lowered its priority or ignores SIGCHLD does not count. */
  readyMs: number;
  /** What the engine itself used meanwhile. */
  engineCpuMs: number;
  /** The cores that the engine may use. */
  cores: number;
  /** The engine's cores, divided by the runs that were alive. */
  equalShareCores: number;
}

/** A span that has just ended, and the bytes since the run's start. */
export interface ResourceSample {
  cpu: CpuSpan;
  bytes: ByteCounts | null;
  /** The span's packets, if it had any, were too small to carry data. */
  isOnlyKeepAlives?: boolean;
}

export function totalBytesOf({ sentBytes, receivedBytes, loopbackBytes }: ByteCounts): number {
  return sentBytes + receivedBytes + loopbackBytes;
}
