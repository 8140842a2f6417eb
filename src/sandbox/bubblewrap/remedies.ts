import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Check, failedCheck } from "../../contract/agent.js";
import { failureOf } from "../../contract/failure.js";
import { readOrEmpty } from "../read-or-empty.js";

/** What the right advice depends on. */
interface Machine {
  /** AppArmor keeps user namespaces from programs that have no profile, as on Ubuntu 24.04 and later. */
  restrictsNamespaces: boolean;
  /** The system has its own profile for bubblewrap, as on Ubuntu 25.04 and later. */
  hasOwnProfile: boolean;
  /** The release's name, if its bubblewrap is older than 0.8. */
  oldRelease: string | null;
}

const orShare = 'To give agents this host\'s network instead, set network = "shared" under [sandbox].';
const allowNamespaces =
  "Allow this user to make user namespaces: see the sysctls user.max_user_namespaces and kernel.unprivileged_userns_clone, any AppArmor rule, and a service's RestrictNamespaces. A container must allow them too.";
const loadProfile =
  "copy Pitboss's deploy/pitboss-bwrap.apparmor to /etc/apparmor.d/pitboss-bwrap and run `sudo apparmor_parser -r` on it.";
const ownProfile = "/etc/apparmor.d/bwrap-userns-restrict";
const replaceProfile = `This system's AppArmor profile bwrap-userns-restrict confines bubblewrap, and a second profile beside it can break bubblewrap altogether. Turn it off with \`sudo apparmor_parser -R ${ownProfile} && sudo ln -s ${ownProfile} /etc/apparmor.d/disable/\`, and only then ${loadProfile}`;

const remedies: [RegExp, (machine: Machine) => string][] = [
  [
    /bwrap\) is not on the PATH/,
    (machine) =>
      machine.oldRelease ? upgrade(machine) : "Install it, for example with `sudo apt install bubblewrap`.",
  ],
  [
    /^A private network needs/,
    () => `Install it, for example with \`sudo apt install passt iproute2 util-linux\`. ${orShare}`,
  ],
  [
    /^The gateway /,
    () => "Try again. If it goes on failing, set hide_keys = false under [sandbox], which puts keys inside.",
  ],
  [/_BASE_URL is not an http/, () => "Correct that variable, or take it out of the contestant's `env`."],
  [/_BASE_URL holds a credential/, () => "Take it out of that address, or set hide_keys = false under [sandbox]."],
  [/^`allow` lists/, () => "Correct the name in that contestant's `allow`, or give the server's address."],
  [/\bENFILE\b|Too many open files in system/, () => "The machine is out of open files. Raise the sysctl fs.file-max."],
  [
    /\bEMFILE\b|Too many open files/,
    () => "Raise the engine's limit with `ulimit -n`, or LimitNOFILE= in its service. `pitboss doctor` says how far.",
  ],
  [
    /\bE(AGAIN|NOMEM)\b|Resource temporarily unavailable|Cannot allocate memory/,
    () => "Free some memory, or raise the engine's limit on processes with `ulimit -u`, or TasksMax= in its service.",
  ],
  [
    /^pasta could not start.*\b(tun|tap)\b/i,
    () =>
      `Let this user open /dev/net/tun: its usual mode is 0666, a container must be given it, and a service must not set PrivateDevices. ${orShare}`,
  ],
  [
    /(qdisc kind is unknown|classifier not found|Operation not supported)[\s\S]*private network's rules/,
    () => `The kernel needs policy routing for IPv4 and IPv6, and the modules sch_htb and cls_u32. ${orShare}`,
  ],
  [/^pasta could not start.*(denied|not permitted)|(denied|not permitted)[\s\S]*private network's rules/, liftDenial],
  [/^pasta could not start/, () => `Put right what pasta names, or upgrade the package passt. ${orShare}`],
  [
    /private network's rules/,
    () => `\`ip\` or \`tc\` did not take a rule, so upgrade the package iproute2. ${orShare}`,
  ],
  [/^bwrap: Unknown option/, upgrade],
  [
    /^bwrap: (setting up [ug]id map|loopback:)/,
    ({ hasOwnProfile, restrictsNamespaces }) => {
      if (hasOwnProfile) return replaceProfile;
      return restrictsNamespaces
        ? `Ubuntu's AppArmor rule (kernel.apparmor_restrict_unprivileged_userns) stops bubblewrap, so ${loadProfile}`
        : allowNamespaces;
    },
  ],
  [
    /^bwrap: .*(namespace|unshare|mount proc|make \/ slave|pivot_root)/i,
    ({ hasOwnProfile }) => (hasOwnProfile ? `${allowNamespaces} ${replaceProfile}` : allowNamespaces),
  ],
];

/** What to do about a sandbox that did not start, or null if its error is not a known one. */
export function remedyFor(detail: string, rootDir = "/"): string | null {
  return remedies.find(([pattern]) => pattern.test(detail))?.[1](machineAt(rootDir)) ?? null;
}

/** The check of a trial that threw. `advice` is for an error that is not a known one. */
export function failedTrial(name: string, error: unknown, advice: string): Check {
  const failure = failureOf(error, "sandbox");
  return failedCheck(name, failure, remedyFor(failure.detail) ?? advice);
}

function liftDenial({ hasOwnProfile, restrictsNamespaces }: Machine): string {
  if (hasOwnProfile) return `${replaceProfile} ${orShare}`;
  const knownBug = restrictsNamespaces
    ? " Ubuntu 24.04's passt lacks a profile for pasta (Launchpad bug 2077158)."
    : "";
  return `\`sudo journalctl -g denied -n 20\` shows which rule of AppArmor or SELinux refused it, if one did.${knownBug} ${orShare}`;
}

function upgrade({ oldRelease }: Machine): string {
  return oldRelease
    ? `The bubblewrap of ${oldRelease} is older than 0.8, which Pitboss needs. Upgrade the system, or build a newer bubblewrap and put it first on the PATH.`
    : "Upgrade bubblewrap to 0.8 or later.";
}

function machineAt(rootDir: string): Machine {
  const read = (path: string): string => readOrEmpty(join(rootDir, path));
  const hasProfile = (dir: string): boolean => existsSync(join(rootDir, dir, "bwrap-userns-restrict"));
  return {
    restrictsNamespaces: read("proc/sys/kernel/apparmor_restrict_unprivileged_userns").trim() === "1",
    hasOwnProfile: hasProfile("etc/apparmor.d") && !hasProfile("etc/apparmor.d/disable"),
    oldRelease: /^PRETTY_NAME="(Ubuntu 2[02]\.04|Debian GNU\/Linux 1[01]\b)/m.exec(read("etc/os-release"))?.[1] ?? null,
  };
}
