import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/paths.js";

const FOLDER = join(ROOT, ".changeset");

// `kubekinds validate` holds a copy of every package, so a fix in one reaches it only in a release of `kubekinds`.
test("a release of any package releases kubekinds too", () => {
  const released = readdirSync(FOLDER)
    .flatMap((file) => [
      ...readFileSync(join(FOLDER, file), "utf8").matchAll(/^["'](.+)["']: (?:patch|minor|major)$/gm),
    ])
    .map(([, name]) => name);
  expect(released.includes("kubekinds")).toBe(released.length > 0);
});
