import { secondMs } from "../contract/units.js";

const kib = 1024;
const mib = 1024 * kib;

/** The resource limits of one run. Each is well above normal use, and exceeding one affects only that run. */
export const bounds = {
  /** For each of stdout and stderr. Faster output waits in its pipe, so none is lost. */
  linesPerSecond: 10_000,
  bytesPerSecond: 16 * mib,
  /** Lines can be long, because a vendor's CLI prints a whole picture or file on one. */
  lineBytes: 8 * mib,
  streamBytes: 128 * mib,
  eventChars: 32 * kib,
  /** Events past this size are not stored, but every line is still parsed for the result. */
  transcriptChars: 2 * mib,
  answerChars: mib,

  benchRequestBytes: 64 * kib,
  benchRequestDepth: 8,
  benchRequestsPerSecond: 30,
  benchConnectionsAtOnce: 32,
  benchConnections: 10_000,
  benchSilenceMs: 10 * secondMs,

  /** On a private network, where the engine asks the name server. */
  lookupsPerSecond: 500,
  lookupsAtOnce: 128,

  /** A request holds the whole conversation, pictures included. */
  gatewayRequestBytes: 64 * mib,
  gatewayErrorBytes: mib,
  /** Faster requests wait in their sockets. */
  gatewayBytesPerSecond: 16 * mib,
  gatewayBytes: 4096 * mib,
  /** These two hold for connections, and for requests. */
  gatewayCallsPerSecond: 100,
  gatewayCallsAtOnce: 128,
  gatewayConnections: 10_000,
  /** So many different requests that went without the key are named. */
  unlistedRequests: 10,

  homeBytes: 512 * mib,
  tmpBytes: 256 * mib,
  sharedMemoryBytes: 64 * mib,
  /** The number of files is limited apart from space, because even an empty file uses kernel memory. */
  files: 200_000,

  processes: 256,
  threads: 2048,
  /** With more sessions than this still to be lowered, a run answers for the delays of the engine. */
  newSessions: 4,
  newSessionsDelayMs: 5 * secondMs,
  memoryBytes: 2048 * mib,
};

const inMib = (bytes: number): string => `${bytes / mib} MiB`;

/** For each bound: what the transcript says when a run exceeds it, and whether that ends the run. */
export const breaches = {
  outputRate: { ends: false, note: "Output comes faster than it is read, so the agent is being slowed." },
  lineLength: { ends: false, note: `A line of over ${inMib(bounds.lineBytes)} was dropped.` },
  outputSize: { ends: true, note: `Stopped for writing over ${inMib(bounds.streamBytes)} of output.` },
  transcript: { ends: false, note: `Output past ${inMib(bounds.transcriptChars)} is not kept.` },
  benchSize: { ends: false, note: `A bench request of over ${bounds.benchRequestBytes / kib} KiB was refused.` },
  benchDepth: { ends: false, note: `A bench request nested over ${bounds.benchRequestDepth} deep was refused.` },
  benchRate: { ends: false, note: `Bench requests past ${bounds.benchRequestsPerSecond} a second were refused.` },
  benchAtOnce: { ends: false, note: `Bench connections past ${bounds.benchConnectionsAtOnce} at once were refused.` },
  benchTotal: { ends: true, note: `Stopped for making over ${bounds.benchConnections} bench connections.` },
  lookupRate: {
    ends: false,
    note: `DNS queries past ${bounds.lookupsPerSecond} a second, or ${bounds.lookupsAtOnce} at once, were dropped.`,
  },
  gatewaySize: {
    ends: false,
    note: `A request of over ${inMib(bounds.gatewayRequestBytes)} to the vendor was refused.`,
  },
  gatewayRate: {
    ends: false,
    note: `Calls to the vendor past ${bounds.gatewayCallsPerSecond} a second, or ${bounds.gatewayCallsAtOnce} at once, were refused.`,
  },
  gatewayTotal: {
    ends: true,
    note: `Stopped for over ${bounds.gatewayConnections} connections to the vendor, or ${inMib(bounds.gatewayBytes)} through them.`,
  },
  space: { ends: false, note: "A writable folder is full." },
  files: { ends: true, note: `Stopped for making over ${bounds.files} files.` },
  processes: { ends: true, note: `Stopped for running over ${bounds.processes} processes.` },
  threads: { ends: true, note: `Stopped for running ${bounds.threads} threads.` },
  sessions: { ends: true, note: "Stopped for delaying the engine by starting sessions (setsid) too fast." },
  memory: { ends: true, note: `Stopped for using over ${inMib(bounds.memoryBytes)} of memory.` },
  usedTheMost: { ends: false, note: "The host ran short of memory or threads while this run used the most." },
  killedForHostMemory: { ends: true, note: "Killed by the kernel for the host's lack of memory." },
} satisfies Record<string, { ends: boolean; note: string }>;

export type Breach = keyof typeof breaches;
export type OnBreach = (breach: Breach) => void;
