import { fileURLToPath } from "node:url";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import { build, transform } from "esbuild";
import { rollup } from "rollup";
import { type Figure, sizeFigure } from "./figure.js";

/** Imports resolve from here. */
export const BENCH_FOLDER: string = fileURLToPath(new URL("..", import.meta.url));

const MODULES: Record<string, [ours: string, peer: string]> = {
  ConfigMap: ["@kubekinds/core-v1", "kubernetes-models/v1/ConfigMap"],
  Deployment: ["@kubekinds/apps-v1", "kubernetes-models/apps/v1/Deployment"],
  Rollout: ["@kubekinds/argo-rollouts", "@kubernetes-models/argo-rollouts/argoproj.io/v1alpha1/Rollout"],
};

export const BUDGETS: { kinds: string[]; bytes: number }[] = [
  { kinds: ["Deployment"], bytes: 90_000 },
  { kinds: ["ConfigMap"], bytes: 19_700 },
  { kinds: ["Deployment", "Rollout"], bytes: 133_000 },
];

export function programUsing(kinds: readonly string[], library: "ours" | "peer" = "ours"): string {
  return kinds
    .map(
      (kind) =>
        `import { ${kind} } from "${MODULES[kind]?.[library === "ours" ? 0 : 1]}";\nnew ${kind}(globalThis.input).validate();`,
    )
    .join("\n");
}

export async function withEsbuild(contents: string): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: BENCH_FOLDER, loader: "ts" },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

/** Rollup shakes the tree, and esbuild only minifies the result. */
export async function withRollup(contents: string): Promise<string> {
  const input = `${BENCH_FOLDER}program.js`;
  const { code } = await transform(contents, { loader: "ts" });
  const program = {
    name: "program",
    resolveId: (id: string) => (id === input ? id : null),
    load: (id: string) => (id === input ? code : null),
  };
  const bundle = await rollup({ input, plugins: [program, nodeResolve()], logLevel: "silent" });
  const { output } = await bundle.generate({ format: "es" });
  return (await transform(output[0].code, { minify: true, format: "esm" })).code;
}

export async function bundleFigures(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const { kinds, bytes } of BUDGETS) {
    const ours = Buffer.byteLength(await withEsbuild(programUsing(kinds)));
    const rolledUp = Buffer.byteLength(await withRollup(programUsing(kinds)));
    const peer = Buffer.byteLength(await withEsbuild(programUsing(kinds, "peer")));
    const figure = sizeFigure(`${kinds.join(" and ")} with validate(), esbuild, minified`, ours, peer, bytes);
    figures.push({
      ...figure,
      ours: `${figure.ours}; Rollup ${(rolledUp / 1e3).toFixed(1)} KB`,
      met: figure.met && rolledUp <= bytes,
    });
  }
  return figures;
}
