const cpu = () => {
  const u = process.cpuUsage();
  return (u.user + u.system) / 1000;
};
let t = cpu();
console.log("node", t);
const step = async (n, f) => {
  const r = await f();
  const c = cpu();
  console.log(n, (c - t).toFixed(0));
  t = c;
  return r;
};
await step("runtime+core", () =>
  Promise.all([import("@kubekinds/core-v1"), import("@kubekinds/core-v1/internal/updates")]),
);
await step("compiler", () => import("@kubekinds/cluster/internal/crd-compiler"));
await step("kind-script", () => import("@kubekinds/cluster/internal/kind-script"));
await step("features", () => import("@kubekinds/cluster/internal/features"));
await step("server", () => import("@kubekinds/cluster/internal/server"));
const m = await step("groups", () => import("kubekinds/cluster"));
await step("create", () => m.createCluster());
