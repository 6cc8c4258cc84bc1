// Distils upstream API descriptions into the committed snapshots.
import { InputError } from "@kubekinds/codegen/internal";
import { ROOT, readSnapshots, writeFiles } from "../workspace.js";
import { refreshKubernetes } from "./kubernetes.js";
import { readProject } from "./project.js";
import { refreshedFiles } from "./refreshed-files.js";
import { refreshProject } from "./third-party.js";

export async function refresh([name, ...folders]: readonly string[]): Promise<void> {
  if (!name || folders.length === 0) throw new InputError("usage: refresh kubernetes|PROJECT FOLDER...");
  const library = readSnapshots();
  const groups =
    name === "kubernetes"
      ? await refreshKubernetes(folders, library)
      : await refreshProject(readProject(name), folders, library);
  await writeFiles(ROOT, refreshedFiles(library, groups));
}
