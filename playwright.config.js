import { defineConfig } from "@playwright/test";
import { chromiumLaunch } from "./tests/browser/programs.js";

export default defineConfig({
  testDir: "tests",
  testMatch: "**/*.spec.js",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 180_000,
  globalTimeout: 2_700_000,
  expect: { timeout: 30_000 },
  reporter: "dot",
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 60_000,
    launchOptions: chromiumLaunch,
  },
});
