// The real deployers download whatever a repository names, so they run only where nothing can be reached.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { networkInterfaces } from "node:os";

const UNSHARE = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const MARK = "KUBEKINDS_ISOLATED";

export const isIsolated = (): boolean =>
  process.env[MARK] !== undefined && Object.keys(networkInterfaces()).join() === "lo";

/** Runs this command again in a network namespace with only loopback, and gives its exit status. */
export async function runIsolated(): Promise<number> {
  if (process.env[MARK] !== undefined) throw new Error("The network namespace has more than loopback.");
  // A shared server is outside the namespace.
  const env = { ...process.env, [MARK]: "1", KUBEKINDS_CLUSTER: undefined };
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn("unshare", [...UNSHARE, ...command], { env, stdio: "inherit" });
  process.once("exit", () => child.kill());
  return (await once(child, "exit"))[0] ?? 1;
}
