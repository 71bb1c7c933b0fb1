import { existsSync } from "node:fs";
import { chromium, type Browser } from "playwright-core";
import { findProgram, run, Unavailable } from "../programs.ts";

/** A headless browser that can reach this machine only. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: browserPath(),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--disable-gpu",
      "--no-first-run",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/** `CHROME_PATH`, or a Chromium on PATH. As root on Debian, a missing one is installed. */
export function browserPath(): string {
  const found = process.env.CHROME_PATH ?? findProgram("chromium", "chromium-browser", "google-chrome");
  if (found) return found;
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) {
    throw new Unavailable("there is no chromium on PATH, and CHROME_PATH names none");
  }
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"], { env });
  run("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", "chromium"], { env });
  return "/usr/bin/chromium";
}
