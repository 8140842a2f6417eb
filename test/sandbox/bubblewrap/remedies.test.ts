import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { remedyFor } from "../../../src/sandbox/bubblewrap/remedies.js";
import { scratchDir } from "../../support/scratch.js";

const restricted = { "proc/sys/kernel/apparmor_restrict_unprivileged_userns": "1\n" };
const ownProfile = { ...restricted, "etc/apparmor.d/bwrap-userns-restrict": "" };
const machines = {
  Debian: { "etc/os-release": 'PRETTY_NAME="Debian GNU/Linux 12 (bookworm)"' },
  "Ubuntu 22.04": { "etc/os-release": 'PRETTY_NAME="Ubuntu 22.04.5 LTS"' },
  "Ubuntu 24.04": restricted,
  "Ubuntu 25.04": ownProfile,
  "Ubuntu 25.04 without its profile": { ...ownProfile, "etc/apparmor.d/disable/bwrap-userns-restrict": "" },
};
const uidMap = "bwrap: setting up uid map: Permission denied";
const pastaDenied = "pasta could not start (1). Couldn't open user namespace /proc/302/ns/user: Permission denied";

test.each([
  ["Debian", uidMap, /^Allow this user/],
  ["Ubuntu 24.04", uidMap, /stops bubblewrap, so copy/],
  ["Ubuntu 24.04", "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", /stops bubblewrap, so copy/],
  ["Ubuntu 25.04", uidMap, /apparmor_parser -R.*only then copy/],
  [
    "Ubuntu 25.04",
    "RTNETLINK answers: Operation not permitted\nThe private network's rules could not be set.",
    /apparmor_parser -R/,
  ],
  ["Debian", pastaDenied, /journalctl -g denied.*if one did\. To give/],
  ["Ubuntu 24.04", pastaDenied, /bug 2077158/],
  ["Ubuntu 25.04", "pasta could not start (1). unrecognized option '--netns'", /^Put right what pasta names/],
  ["Ubuntu 25.04", `Error: argument "udp" is wrong\nThe private network's rules could not be set.`, /^`ip` or `tc`/],
  ["Ubuntu 25.04 without its profile", uidMap, /stops bubblewrap, so copy/],
  ["Debian", "bwrap: Unknown option --disable-userns", /^Upgrade bubblewrap/],
  ["Ubuntu 22.04", "bwrap: Unknown option --disable-userns", /of Ubuntu 22.04 is older/],
  ["Ubuntu 22.04", "bubblewrap (bwrap) is not on the PATH.", /of Ubuntu 22.04 is older/],
])("the advice fits %s: %s", (machine, detail, advice) => {
  const root = scratchDir();
  for (const [path, text] of Object.entries(machines[machine])) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  expect(remedyFor(detail, root)).toMatch(advice);
});
