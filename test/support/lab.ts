// A closed lab of network namespaces, with made-up addresses, servers of its own and no route out.
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { scratchDir } from "./scratch.js";

const fixtures = join(import.meta.dirname, "../sandbox/fixtures");
const isRoot = process.getuid?.() === 0;

/** Grok's fetch tool refuses the ranges that are kept for documentation. */
export const publicAddresses = ["11.22.33.44", "2001:db8:2::10", "64:ff9b::b16:212c"];
export const privateAddresses = [
  ...["10.9.8.7", "10.0.2.2", "10.0.2.3", "100.64.7.7", "169.254.77.7", "172.20.7.7", "192.0.0.77", "192.168.77.7"],
  ...["fd12:3456::7", "64:ff9b::a09:807", "64:ff9b:1::7", "2002:a09:807::1"],
];

/** In the lab alone, these lead to whatever listens on `vendors.socket`. */
const vendorNames =
  "api.anthropic.com api.openai.com chatgpt.com generativelanguage.googleapis.com api.x.ai cli-chat-proxy.grok.com";

/** Some minimal hosts keep /dev/net/tun for root. The lab then gets a node of its own, with the usual mode. */
function withUsualTun() {
  if (!isRoot || (statSync("/dev/net/tun").mode & 0o666) === 0o666) return [];
  return [
    "sh",
    "-c",
    'mount -t tmpfs -o mode=755 none /dev/net && mknod -m 666 /dev/net/tun c 10 200 && exec "$@"',
    "sh",
  ];
}

/** With `here`, the lab's host is this process's own network and mount namespace, which must be closed already. */
export async function openLab(where: "apart" | "here" = "apart") {
  const dir = scratchDir();
  const arrivalsFile = join(dir, "arrivals");
  writeFileSync(arrivalsFile, "");
  const apart =
    where === "here" ? [] : ["unshare", ...(isRoot ? [] : ["--map-root-user"]), "--net", "--mount", ...withUsualTun()];
  const script = ["bash", join(fixtures, "lab.sh"), process.execPath, join(fixtures, "lab-servers.mjs"), dir];
  const [file = "", ...args] = [...apart, ...script, ...publicAddresses, ...privateAddresses, "11.22.33.55"];
  const lab = execa(file, args, { env: { LAB_VENDORS: vendorNames } });
  await Promise.race([once(lab.stdout, "data"), lab]);
  return {
    /** The start of a command that runs on the lab's host. */
    enter: [
      "nsenter",
      `--target=${lab.pid}`,
      ...(isRoot ? [] : ["--user", "--preserve-credentials"]),
      "--net",
      "--mount",
    ],
    /** The authority that vouches for https://news.lab-example.org. */
    rootCertificate: join(dir, "root.pem"),
    vendors: {
      socket: join(dir, "vendors.sock"),
      identity: { key: readFileSync(join(dir, "vendors.key")), cert: readFileSync(join(dir, "vendors.pem")) },
    },
    /** The side and the path of each request, or the text of each datagram, since the last call. */
    takeArrivals() {
      const lines = readFileSync(arrivalsFile, "utf8").split("\n").filter(Boolean);
      writeFileSync(arrivalsFile, "");
      return lines;
    },
    async close() {
      lab.stdin.end();
      await lab;
    },
  };
}
