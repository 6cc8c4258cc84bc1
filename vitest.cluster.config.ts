import { defineConfig } from "vitest/config";
import base from "./vitest.config.js";

export default defineConfig({
  test: {
    ...base.test,
    include: [
      "{packages,tools}/*/{src,test}/**/*.cluster.test.ts",
      "test/**/*.cluster.test.ts",
      "examples/test/*.cluster.test.ts",
    ],
    exclude: ["**/node_modules/**"],
    globalSetup: "tools/conformance/src/cluster/global-setup.ts",
    testTimeout: 300_000,
  },
});
