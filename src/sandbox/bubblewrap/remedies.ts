const remedies: [RegExp, string][] = [
  [/bwrap\) is not on the PATH/, "Install it, for example with `sudo apt install bubblewrap`."],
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

/** What to do about a sandbox that did not start, where the cause is the host's and is known. */
export function remedyFor(detail: string): string | null {
  return remedies.find(([pattern]) => pattern.test(detail))?.[1] ?? null;
}
