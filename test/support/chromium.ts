import { chromium } from "playwright-core";

/** Debian's Chromium. It resolves no host name, so neither a page nor the browser itself can reach past loopback. */
export function launchChromium() {
  return chromium.launch({
    executablePath: "/usr/bin/chromium",
    env: { HOME: process.env.HOME ?? "", PATH: "/usr/bin:/bin" },
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic", "--no-proxy-server"],
  });
}
