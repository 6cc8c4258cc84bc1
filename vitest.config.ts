import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** Suites that need more than Node. `vitest run --mode cluster` runs the files named `*.cluster.test.ts`, and so on. */
const SUITES: string[] = ["cluster", "python", "browser", "release", "reference"];

const inWorkspace = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig(({ mode }) => {
  const suite = SUITES.includes(mode) ? mode : undefined;
  const files = suite ? `*.${suite}.test.ts` : "*.test.ts";
  return {
    resolve: {
      // These depend on the packages, so a package that named one as a dependency would make a cycle.
      alias: [
        { find: "@kubekinds/testing", replacement: inWorkspace("test/support/rule-table.ts") },
        { find: "@kubekinds/conformance", replacement: inWorkspace("tools/conformance/src/index.ts") },
        { find: /^kubekinds$/, replacement: inWorkspace("packages/kubekinds/dist/index.js") },
        { find: "kubekinds/cluster", replacement: inWorkspace("packages/kubekinds/dist/cluster.js") },
      ],
    },
    test: {
      include: [`{packages,tools}/*/{src,test}/**/${files}`, `{examples,test}/**/${files}`],
      exclude: ["**/node_modules/**", ...(suite ? [] : [`**/*.{${SUITES.join(",")}}.test.ts`])],
      globalSetup: suite === "cluster" ? "tools/conformance/src/cluster/global-setup.ts" : [],
      // Tests leave nothing in the user's home folder.
      env: { KUBEKINDS_CACHE: "off" },
      isolate: false,
      // Vitest would leave one core idle, which is half of a small machine.
      maxWorkers: availableParallelism(),
      maxConcurrency: 2,
      testTimeout: suite ? 900_000 : 120_000,
      hookTimeout: suite ? 1_800_000 : 120_000,
      // Node loads the built packages itself, as it does for users.
      server: { deps: { external: [/\/dist\//] } },
    },
  };
});
