import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { bundlePackage } from "@kubekinds/bundle";
import {
  type ApiPackage,
  type EmitTarget,
  emitClasses,
  emitValidatorDeclarations,
  emitValidators,
  emitZod,
  InputError,
  type Library,
  libraryOf,
  type OutputFile,
  referencedPackages,
  shippedSpecifier,
} from "@kubekinds/codegen/internal";
import { emitInterfaces } from "@kubekinds/interfaces";
import { byPackage, folderOf, generatedModule, ROOT, readSnapshots, remembered, writeGenerated } from "../workspace.js";
import { constraintFilesOf } from "./constraint-files.js";
import { joinDescriptions } from "./join-descriptions.js";
import { joinDocs } from "./join-docs.js";
import { joinRules, ruleSpecifier } from "./join-rules.js";
import { exportsOf } from "./rule-files.js";
import { joinDefaults, sureDefaults } from "./update-files.js";
import { emitUpdates } from "./updates.js";

/** What the classes, and other packages' validators and rules, import. */
function internalModule({ apiPackage, aloneRules = {} }: EmitTarget): OutputFile {
  const rules = Object.values(aloneRules).map(
    (rule) => `export { ${rule} } from "${ruleSpecifier(apiPackage, rule)}";`,
  );
  const shared = exportsOf(apiPackage.name, "shared");
  return generatedModule("internal", ['export * from "./validators.js";', ...rules, ...shared]);
}

const withRules = remembered(joinRules);

/** A snapshot with its rules, constraints, defaults and documentation. */
export function completeModel(snapshot: ApiPackage): ApiPackage {
  return joinDescriptions(joinDocs(joinDefaults(withRules(snapshot))));
}

/** The modules of a group's `generated` folder. */
export function emitGroup(snapshot: ApiPackage, snapshots: Library): OutputFile[] {
  const { name } = snapshot;
  const apiPackage = completeModel(snapshot);
  // Whether a list may hold a null depends on the constraints of its items' type, wherever that is.
  const referenced = referencedPackages(snapshot).flatMap((other) => snapshots.get(other) ?? []);
  const target: EmitTarget = {
    apiPackage,
    library: libraryOf([...snapshots.values(), ...referenced.map(withRules), apiPackage]),
    specifier: shippedSpecifier,
    ruleSpecifier: (rule) => ruleSpecifier(apiPackage, rule),
    rareTypes: constraintFilesOf(name).rare,
    aloneRules: constraintFilesOf(name).alone,
    sureDefaults,
  };
  const validators = emitValidators(target);
  if (validators.warnings.length > 0) throw new InputError(`${name}: ${validators.warnings.join("\n")}`);
  return [
    { path: "types.ts", contents: emitInterfaces(target) },
    { path: "index.ts", contents: [emitClasses(target, "./internal.js"), ...exportsOf(name, "helpers")].join("\n") },
    { path: "validators.js", contents: validators.code },
    { path: "validators.d.ts", contents: emitValidatorDeclarations(target) },
    { path: "zod.ts", contents: emitZod(target) },
    internalModule(target),
    ...emitUpdates(apiPackage, target.library),
  ];
}

/** `names` are packages, without `@kubekinds/`. */
export async function buildPackages(names: readonly string[]): Promise<void> {
  const snapshots = readSnapshots();
  const packages = byPackage(snapshots.values());
  for (const name of names) {
    const groups = packages.get(name);
    if (!groups) throw new InputError(`packages/${name} has no schema.json`);
    for (const group of groups) writeGenerated(group.name, emitGroup(group, snapshots));
    await bundlePackage(folderOf(name), { shorten: true });
    copyFileSync(join(ROOT, "NOTICE"), join(folderOf(name), "dist/NOTICE"));
  }
}
