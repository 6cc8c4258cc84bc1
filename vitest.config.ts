import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,tools}/*/{src,test}/**/*.test.ts", "test/**/*.test.ts", "examples/test/*.test.ts"],
    // Tests that need a cluster, Python or a browser have commands of their own.
    exclude: ["**/node_modules/**", "**/*.{cluster,python,browser,release}.test.ts"],
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Node loads the built packages itself, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
  },
});
