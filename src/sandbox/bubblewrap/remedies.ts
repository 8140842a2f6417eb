const remedies: [RegExp, string][] = [
  [/bwrap\) is not on the PATH/, "Install it, for example with `sudo apt install bubblewrap`."],
  [/\bENFILE\b|Too many open files in system/, "The machine is out of open files. Raise the sysctl fs.file-max."],
  [
    /\bEMFILE\b|Too many open files/,
    "Raise the engine's limit with `ulimit -n`, or LimitNOFILE= in its service. `pitboss doctor` says how far.",
  ],
  [
    /\bE(AGAIN|NOMEM)\b|Resource temporarily unavailable|Cannot allocate memory/,
    "Free some memory, or raise the engine's limit on processes with `ulimit -u`, or TasksMax= in its service.",
  ],
  [/^bwrap: Unknown option/, "Upgrade bubblewrap to 0.8 or later."],
  [
    /^bwrap: (setting up [ug]id map|loopback:)/,
    "Ubuntu's AppArmor rule (kernel.apparmor_restrict_unprivileged_userns) stops bubblewrap. Copy Pitboss's deploy/pitboss-bwrap.apparmor to /etc/apparmor.d/pitboss-bwrap and run `sudo apparmor_parser -r` on it.",
  ],
  [
    /^bwrap: .*(namespace|unshare|mount proc|make \/ slave|pivot_root)/i,
    "Allow this user to make user namespaces: see the sysctls user.max_user_namespaces and kernel.unprivileged_userns_clone, any AppArmor rule, and a service's RestrictNamespaces. A container must allow them too.",
  ],
];

/** What to do about a sandbox that did not start, or null if its error is not a known one. */
export function remedyFor(detail: string): string | null {
  return remedies.find(([pattern]) => pattern.test(detail))?.[1] ?? null;
}
