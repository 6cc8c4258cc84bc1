// pnpm catalogue [--publish] [--out DIR] [PROJECT...]: checks each entry of the catalogue against its repository, and
// builds its package. One project's failure does not hold back the others.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { PROJECTS } from "../../../packages/repository/src/lock/projects.js";
import { buildCataloguePackage, isPublishable } from "./catalogue-package.js";
import { ROOT, readManifest, run } from "./workspace.js";

const { values, positionals } = parseArgs({
  options: { publish: { type: "boolean" }, out: { type: "string", default: "tarballs/catalogue" } },
  allowPositionals: true,
});
const { version } = readManifest(join(ROOT, "packages/kubekinds"));

/** npm prints nothing for a version that a package lacks, and fails for a package that has none. */
async function isPublished(packageName: string): Promise<boolean> {
  return (await run(ROOT, ["npm", "view", `${packageName}@${version}`, "version"]).catch(() => "")).trim() !== "";
}

async function release(name: string): Promise<string> {
  const project = PROJECTS[name];
  if (!project) throw new Error("the catalogue has no such project");
  if (values.publish && !isPublishable(project)) return `not published, as its licence is ${project.license}`;
  if (values.publish && (await isPublished(`@kubekinds/${name}`))) return `${version} is published already`;
  const folder = resolve(ROOT, values.out, name);
  await buildCataloguePackage(name, project, folder);
  if (!values.publish) return `built in ${folder}`;
  await run(folder, ["npm", "publish", "--access", "public"]);
  return `published ${version}`;
}

for (const name of positionals.length > 0 ? positionals : Object.keys(PROJECTS)) {
  try {
    console.log(`${name}: ${await release(name)}`);
  } catch (error) {
    console.error(`${name}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
