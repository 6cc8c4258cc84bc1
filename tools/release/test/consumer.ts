// A project outside the workspace, as a user would have.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "../src/workspace.js";

const TSC = join(ROOT, "node_modules/typescript/bin/tsc");

export function emptyProject(parent: string, name: string): string {
  const folder = join(parent, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name, private: true, type: "module" }));
  return folder;
}

/** The packages of our scope that are installed, with a name for each copy. */
export async function installed(project: string, manager: string): Promise<string[]> {
  if (manager === "pnpm") {
    const folders = readdirSync(join(project, "node_modules/.pnpm"));
    return folders.flatMap((name) => /^@kubekinds\+([^@]+)/.exec(name)?.[1] ?? []).sort();
  }
  const packages: { name: string }[] = JSON.parse(await run(project, ["npm", "query", "[name^=@kubekinds]"]));
  return packages.map(({ name }) => name.slice("@kubekinds/".length)).sort();
}

/** Returns what the compiler printed. */
export function compile(folder: string, ...args: string[]): Promise<string> {
  return run(folder, [process.execPath, TSC, "--strict", "--module", "nodenext", ...args]);
}

export const BAD_CONTAINER: string[] = ["spec.template.spec.containers[1].name"];

/** Type-checks and runs a program that imports Rollout from `specifier`, and returns the fields that it finds at fault. */
export async function faultsOfARollout(folder: string, specifier: string): Promise<string[]> {
  const program = `import { Rollout } from "${specifier}";
const labels = { app: "web" };
const rollout = new Rollout({
  metadata: { name: "web" },
  spec: {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ name: "web", image: "web:1" }] } },
    strategy: { canary: {} },
  },
});
rollout.validate();
// @ts-expect-error: the types reach into core-v1
rollout.spec.template?.spec?.contaners;
rollout.spec.template?.spec?.containers.push({ name: "Not a name", image: "web:1" });
console.log(JSON.stringify(Rollout.check(rollout).map((issue) => issue.field)));
`;
  writeFileSync(join(folder, "program.ts"), program);
  await compile(folder, "program.ts");
  return JSON.parse(await run(folder, [process.execPath, "program.js"]));
}

/** Runs the installed command on a Service with a bad name, and returns the fields that it finds at fault. */
export async function faultsByCommand(folder: string): Promise<string[]> {
  writeFileSync(
    join(folder, "service.yaml"),
    "apiVersion: v1\nkind: Service\nmetadata: {name: my_app}\nspec: {ports: [{port: 80}]}\n",
  );
  const command = "npx --no kubekinds validate --output json service.yaml; test $? = 1";
  const { resources } = JSON.parse(await run(folder, ["sh", "-c", command]));
  return resources[0].issues.map(({ field }: { field: string }) => field);
}

/** Runs the installed `generate`, and returns the interfaces that it wrote. */
export async function interfacesByCommand(folder: string): Promise<string> {
  await run(folder, ["npx", "--no", "kubekinds", "generate", join(ROOT, "test/types/kiln-crd.yaml"), "--out=kilns"]);
  return readFileSync(join(folder, "kilns/pottery.example/v1/types.ts"), "utf8");
}
