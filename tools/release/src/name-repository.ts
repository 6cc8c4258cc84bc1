// Writes `repository` into each published package's manifest, just before a workflow publishes it.
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { publishedPackages, ROOT, workflowRepository } from "./workspace.js";

for (const { folder, manifest } of publishedPackages()) {
  const repository = workflowRepository(relative(ROOT, folder));
  if (!repository) continue;
  writeFileSync(join(folder, "package.json"), `${JSON.stringify({ ...manifest, repository }, null, 2)}\n`);
}
