/** The generated packages that are no group's. */
export const UMBRELLAS: readonly string[] = ["cluster", "kubekinds"];

/** `names` are packages, without `@kubekinds/`. With none, the generator is not even loaded. */
export async function build(names: readonly string[]): Promise<void> {
  const groups = names.filter((name) => !UMBRELLAS.includes(name));
  if (groups.length > 0) await (await import("./group.js")).buildPackages(groups);
  if (names.includes("cluster")) await (await import("./umbrellas.js")).buildCluster();
  if (names.includes("kubekinds")) await (await import("./umbrellas.js")).buildKubekinds();
}

/**
 * The file in a package that marks it as built ahead of its turbo task, from the inputs that have this hash. It lies in
 * dist, so any other build removes it.
 */
export const prebuiltMark = (hash: string | undefined): string => `dist/.prebuilt-${hash}`;
