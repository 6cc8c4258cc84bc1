/** The generated packages that are no group's. */
const UMBRELLAS: readonly string[] = ["cluster", "kubekinds"];

/** `names` are packages, without `@kubekinds/`. With none, the generator is not even loaded. */
export async function build(names: readonly string[]): Promise<void> {
  const groups = names.filter((name) => !UMBRELLAS.includes(name));
  if (groups.length > 0) await (await import("./group.js")).buildPackages(groups);
  if (names.includes("cluster")) await (await import("./umbrellas.js")).buildCluster();
  if (names.includes("kubekinds")) await (await import("./umbrellas.js")).buildKubekinds();
}
