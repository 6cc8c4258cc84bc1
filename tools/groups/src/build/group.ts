import { existsSync } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { bundlePackage } from "@kubekinds/bundle";
import {
  type ApiPackage,
  type EmitTarget,
  emitClasses,
  emitValidatorDeclarations,
  emitValidators,
  emitZod,
  GENERATED_NOTICE,
  InputError,
  type Library,
  libraryOf,
  type OutputFile,
  referencedPackages,
  shippedSpecifier,
} from "@kubekinds/codegen/internal";
import { emitInterfaces } from "@kubekinds/interfaces";
import { byPackage, folderOf, ROOT, readSnapshots, writeFiles } from "../workspace.js";
import { constraintFilesOf } from "./constraint-files.js";
import { joinDescriptions } from "./join-descriptions.js";
import { joinDocs } from "./join-docs.js";
import { joinRules, ruleLocator } from "./join-rules.js";
import { sharedExports } from "./rule-files.js";
import { joinDefaults } from "./update-files.js";
import { emitUpdates } from "./updates.js";

/** What the classes, and other packages' validators and rules, import. */
function internalModule({ apiPackage, aloneRules = {}, ruleSpecifier }: EmitTarget): string {
  const rules = Object.values(aloneRules).map((rule) => `export { ${rule} } from "${ruleSpecifier?.(rule)}";`);
  const shared = sharedExports(apiPackage.name, "shared");
  return [`// ${GENERATED_NOTICE}`, 'export * from "./validators.js";', ...rules, ...shared, ""].join("\n");
}

/** A group's `src/helpers.ts` says which functions it exports beside its classes. */
function helperExports(packageName: string): string {
  return existsSync(join(folderOf(packageName), "src/helpers.ts")) ? '\nexport * from "../src/helpers.js";\n' : "";
}

const joined = new WeakMap<ApiPackage, Promise<ApiPackage>>();

function withRules(snapshot: ApiPackage): Promise<ApiPackage> {
  if (!joined.has(snapshot)) joined.set(snapshot, joinRules(snapshot));
  return joined.get(snapshot) as Promise<ApiPackage>;
}

/** A snapshot with its rules, constraints, defaults and documentation. */
export async function completeModel(snapshot: ApiPackage): Promise<ApiPackage> {
  return joinDescriptions(joinDocs(joinDefaults(await withRules(snapshot))));
}

/** The modules of a group's `generated` folder. */
export async function emitGroup(snapshot: ApiPackage, snapshots: Library): Promise<OutputFile[]> {
  const { name } = snapshot;
  const apiPackage = await completeModel(snapshot);
  // Whether a list may hold a null depends on the constraints of its items' type, wherever that is.
  const referenced = referencedPackages(snapshot).flatMap((other) => snapshots.get(other) ?? []);
  const target: EmitTarget = {
    apiPackage,
    library: libraryOf([...snapshots.values(), ...(await Promise.all(referenced.map(withRules))), apiPackage]),
    specifier: shippedSpecifier,
    ruleSpecifier: await ruleLocator(apiPackage),
    rareTypes: constraintFilesOf(name).rare,
    aloneRules: constraintFilesOf(name).alone,
  };
  const validators = emitValidators(target);
  if (validators.warnings.length > 0) throw new InputError(`${name}: ${validators.warnings.join("\n")}`);
  return [
    { path: "types.ts", contents: emitInterfaces(target) },
    { path: "index.ts", contents: emitClasses(target, "./internal.js") + helperExports(name) },
    { path: "validators.js", contents: validators.code },
    { path: "validators.d.ts", contents: emitValidatorDeclarations(target) },
    { path: "zod.ts", contents: emitZod(target) },
    { path: "internal.ts", contents: internalModule(target) },
    ...(await emitUpdates(apiPackage, target.library)),
  ];
}

/** `names` are packages, without `@kubekinds/`. */
export async function buildPackages(names: readonly string[]): Promise<void> {
  const snapshots = readSnapshots();
  const packages = byPackage(snapshots.values());
  for (const name of names) {
    const groups = packages.get(name);
    if (!groups) throw new InputError(`packages/${name} has no schema.json`);
    for (const group of groups) {
      const files = await emitGroup(group, snapshots);
      const generated = join(folderOf(group.name), "generated");
      await rm(generated, { recursive: true, force: true });
      await writeFiles(generated, files);
    }
    await bundlePackage(folderOf(name), { shorten: true });
    await copyFile(join(ROOT, "NOTICE"), join(folderOf(name), "dist/NOTICE"));
  }
}
