// The file that --kubeconfig names. People pass their real one by habit, and it may hold the only copy of a key.
import { randomUUID } from "node:crypto";
import { lstatSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { objectsAt, textsAt } from "@kubekinds/cluster/internal";
import { UsageError } from "@kubekinds/repository/internal";
import { describeError } from "@kubekinds/repository/internal/files";
import { loadYaml, YamlError } from "@kubekinds/yaml";
import { LOOPBACK } from "../../serve/certificate.js";
import { NAME } from "../../serve/kubeconfig.js";

const MAX_OWN_SIZE = 16_384;

/** The token, if the file has nothing but what this command writes. kubectl may have rewritten it, to set a namespace. */
function ownToken(path: string): string | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_OWN_SIZE) return undefined;
  try {
    const [config, ...others] = loadYaml(readFileSync(path, "utf8"));
    const names = ["clusters", "users", "contexts"].map((list) =>
      objectsAt(config, `${list}.*`).map(({ value }) => value.name),
    );
    const isOwn = others.length === 0 && names.every((each) => each.length === 1 && each[0] === NAME);
    const isLocal = textsAt(config, "clusters.*.cluster.server")[0]?.value.startsWith(`https://${LOOPBACK}:`);
    return isOwn && isLocal ? textsAt(config, "users.*.user.token")[0]?.value : undefined;
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

function explaining(path: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`cannot write ${path}: ${describeError(error)}`);
  }
}

/** Refuses anything but an empty file, as `mktemp` makes, or an earlier run's, which goes lest it pass for a sign of readiness. */
export function clearKubeconfig(path: string): void {
  explaining(path, () => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats || (stats.isFile() && stats.size === 0)) return;
    if (!ownToken(path))
      throw new UsageError(`${path} exists, and kubekinds serve did not write it; give --kubeconfig another path`);
    rmSync(path);
  });
}

/** A client that waits for the file never sees half of it. */
export function writeKubeconfig(path: string, text: string): void {
  const draft = `${path}.${randomUUID()}`;
  clearKubeconfig(path);
  explaining(path, () => {
    try {
      writeFileSync(draft, text, { mode: 0o600, flag: "wx" });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

/** The file stays if the user has added to it, or a later run has taken the path. */
export function removeKubeconfig(path: string, token: string): void {
  explaining(path, () => ownToken(path) === token && rmSync(path));
}
