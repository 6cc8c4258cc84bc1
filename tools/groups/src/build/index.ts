/** `names` are packages, without `@kubekinds/`. With none, the generator is not even loaded. */
export async function build(names: readonly string[]): Promise<void> {
  const groups = names.filter((name) => name !== "kubekinds");
  if (groups.length > 0) await (await import("./group.js")).buildPackages(groups);
  if (names.includes("kubekinds")) await (await import("./catalog.js")).buildCatalog();
}
