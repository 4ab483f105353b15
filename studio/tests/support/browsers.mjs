import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

const LAUNCH_MS = 180_000;

function find(variable, names) {
  if (process.env[variable]) return process.env[variable];
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function launchChromium() {
  const executablePath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome", "chrome.exe"]);
  if (!executablePath) throw new Error("Install Chromium, or name it in CHROMIUM.");
  const args = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath, args, timeout: LAUNCH_MS });
}

/** Firefox, or nothing if none is installed. Playwright needs a build of its own, so Puppeteer drives it. */
export function launchFirefox() {
  const executablePath = find("FIREFOX", ["firefox-esr", "firefox", "firefox.exe"]);
  if (!executablePath) return undefined;
  const extraPrefsFirefox = {
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "dom.push.connection.enabled": false,
  };
  return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, timeout: LAUNCH_MS });
}
