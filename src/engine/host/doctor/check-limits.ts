// Compares the limits under which the home plays with what its roster can use.
import { passedCheck } from "../../../contract/agent.js";
import type { DoctorCheck } from "../../../contract/doctor.js";
import type { Service } from "../../../contract/status.js";
import { bounds } from "../../../sandbox/bounds.js";
import { checkFileLimit, sweepRunsEach } from "../../../sandbox/check-file-limit.js";
import { type HostLimits, lowestLimits, ownLimits } from "../../../sandbox/host-limits.js";
import { formatGrouped } from "../../../text/format.js";
import type { Home } from "../../base/home.js";
import type { Config, Settings } from "../../config/config.js";
import { ownService, serviceOf, showUnit } from "../process/service.js";

const mib = 1024 * 1024;

/** Each name has a space, so that no contestant's key can equal it. An engine's share includes its jobs and pasta. */
const resources = [
  {
    name: "host memory",
    limit: "memoryBytes",
    perRun: bounds.memoryBytes,
    forEngine: 512 * mib,
    words: (bytes: number): string => `${formatGrouped(Math.floor(bytes / mib))} MiB`,
    remedy: "Add memory, or raise any MemoryMax of the service or its slice.",
  },
  {
    name: "host tasks",
    limit: "tasks",
    perRun: bounds.threads,
    forEngine: 256,
    words: (count: number): string => `${formatGrouped(count)} processes and threads`,
    remedy: "Install the unit in deploy/ again, or raise TasksMax, `ulimit -u` or kernel.threads-max.",
  },
] as const;

export function checkLimits({ config, env }: Settings, home: Home): DoctorCheck[] {
  const service = ownService(home, env) ? null : serviceOf(home);
  const limits = service ? limitsOf(service) : ownLimits();
  return [
    checkFileLimit(limits.openFiles, config.contestants, config.rules.rounds_at_once, config.sandbox),
    ...resources.map((resource) => checkResource(resource, limits[resource.limit], config)),
  ];
}

/** Runs seldom come near their bounds, so a smaller host only gets advice, and only if one round could exhaust it. */
function checkResource(resource: (typeof resources)[number], limit: number, config: Config): DoctorCheck {
  const { name, perRun, forEngine, words, remedy } = resource;
  const agents = config.contestants.filter(({ cli }) => cli !== "baseline").length;
  const needOf = (runsEach: number): number => forEngine + agents * runsEach * perRun;
  const [round, busiest] = [needOf(1), needOf(config.rules.rounds_at_once + sweepRunsEach)];
  const detail = `The limit is ${words(limit)}. Within the bounds, one round can use ${words(round)}, and the busiest play ${words(busiest)}.`;
  const advice =
    limit < round ? `Agents that keep their bounds could use it up, and cost a rival its run. ${remedy}` : null;
  return { ...passedCheck(name, detail), advice };
}

/** systemd knows a service's limits, and those of the slices above it, even while it is stopped. */
function limitsOf(service: Service): HostLimits {
  let shown = "";
  for (let unit: string | undefined = service.unit; unit; ) {
    const properties = showUnit({ ...service, unit }, "Slice,MemoryMax,TasksMax,LimitNOFILE,LimitNPROCSoft");
    shown += properties;
    unit = /^Slice=(.+)/m.exec(properties)?.[1];
  }
  const settingsOf = (names: string): string[] => shown.match(new RegExp(`(?<=^(?:${names})=).*`, "gm")) ?? [];
  return lowestLimits({
    openFiles: settingsOf("LimitNOFILE"),
    memoryBytes: settingsOf("MemoryMax"),
    tasks: settingsOf("TasksMax|LimitNPROCSoft"),
  });
}
