import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

test("off Debian, a missing browser brings advice and no installation", () => {
  const release = test.info().outputPath("os-release");
  writeFileSync(release, "ID=ubuntu\nID_LIKE=debian\n");
  const run = (changes) =>
    spawnSync("tools/browsers.sh", ["echo", "ran"], {
      encoding: "utf8",
      env: { ...process.env, OS_RELEASE: release, ...changes },
    });
  const refused = run({ CHROMIUM: "absent", WEBKIT: "absent" });
  expect([refused.status, refused.stdout]).toEqual([1, ""]);
  expect(refused.stderr).toMatch(/CHROMIUM can name.*\n.*WEBKIT=none/);
  expect(run({ WEBKIT: "none" }).stdout).toBe("ran\n");
});
