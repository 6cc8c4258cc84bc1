import { join } from "node:path";
import type { OutputFile } from "@kubekinds/codegen/internal";
import { UsageError } from "@kubekinds/repository/internal";
import { applyChanges } from "@kubekinds/repository/internal/files";
import { count, say } from "../terminal.js";
import { EXIT_INVALID, oneOf, parseOptions } from "../usage.js";
import { asPackage, assertPackageName, importedPackages } from "./as-package.js";
import { explainingFaults } from "./explaining-faults.js";
import { type Plan, planChanges } from "./plan.js";
import { earlierNamesIn, loadSelection, readLocked } from "./selection.js";
import { type Job, TARGETS, type Target } from "./targets.js";

const HELP = `Usage: kubekinds generate [INPUT...] --out DIR [OPTIONS]

Writes classes, types and validators for CRDs, OpenAPI 3 or Swagger 2. An INPUT is a file, a folder, a glob, a URL,
or - for standard input. Other documents are passed over.

Options:
  --out DIR                   Where to write. Only files that an earlier run wrote there are replaced
  --target NAME               ${Object.keys(TARGETS).join(", ")} (default: typescript)
  --package NAME              Make DIR a publishable npm package
  --locked                    Write the kinds of the CRDs in kubekinds.lock, beside those of any INPUT
  --shipped                   Write the shipped kinds, beside those of any INPUT (not for TypeScript or Zod)
  --kubernetes-version X.Y    Only the built-in kinds and fields of that release (not for TypeScript or Zod)
  --warnings-as-errors        Write nothing, and exit with 1, if a CEL rule does not compile
  --check                     Write nothing, and exit with 1 if DIR is out of date
  -h, --help                  Show this
`;

const OPTIONS = {
  out: { type: "string" },
  target: { type: "string", default: "typescript" },
  package: { type: "string" },
  locked: { type: "boolean", default: false },
  shipped: { type: "boolean", default: false },
  "kubernetes-version": { type: "string" },
  "warnings-as-errors": { type: "boolean", default: false },
  check: { type: "boolean", default: false },
  help: { type: "boolean", short: "h", default: false },
} as const;

function reportDrift({ write, remove }: Plan, folder: string): number {
  for (const { path } of write) say(`out of date: ${join(folder, path)}`);
  for (const path of remove) say(`no longer generated: ${join(folder, path)}`);
  const isCurrent = write.length + remove.length === 0;
  say(isCurrent ? `${folder} is up to date` : "Run the same command without --check to update.");
  return isCurrent ? 0 : EXIT_INVALID;
}

function reportWritten({ write, remove }: Plan, files: readonly OutputFile[], { packages }: Job, folder: string): void {
  const kinds = packages.flatMap(({ types }) => Object.values(types)).filter(({ kind }) => kind && !kind.listOf).length;
  const written = new Set(write.map(({ path }) => path));
  const changed = files.filter(({ path }) => written.has(path)).length;
  say(
    `Generated ${count(kinds, "kind")} in ${folder}: ${count(changed, "file")} written, ${files.length - changed} unchanged, ${remove.length} removed.`,
  );
}

async function generate(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, OPTIONS);
  if (values.help) {
    process.stdout.write(HELP);
    return 0;
  }
  const { out: folder, package: packageName } = values;
  const target = TARGETS[oneOf("--target", values.target, Object.keys(TARGETS))] as Target;
  if (!folder) throw new UsageError("say where to write with --out DIR");
  if (values.shipped && target.isTypeScript)
    throw new UsageError("the shipped kinds are packages already, such as @kubekinds/apps-v1; choose another --target");
  if (values["kubernetes-version"] !== undefined && target.isTypeScript)
    throw new UsageError(
      `--kubernetes-version is not for ${values.target}, whose classes take it as an option of check()`,
    );
  if (packageName !== undefined && !target.isTypeScript)
    throw new UsageError(`--package makes an npm package of TypeScript, not of ${values.target}`);
  if (packageName !== undefined) assertPackageName(packageName);

  const locked = values.locked ? readLocked() : undefined;
  const selection = await loadSelection(
    positionals,
    locked?.sources ?? [],
    values.shipped,
    values["kubernetes-version"],
    target.isTypeScript ? await earlierNamesIn(folder) : undefined,
  );
  const warnings: string[] = [];
  const job: Job = { ...selection, warn: (message) => warnings.push(message) };
  const emitted = await target.emit(job);
  for (const warning of warnings) say(`warning: ${warning}`, process.stderr);
  if (warnings.length > 0 && values["warnings-as-errors"]) return EXIT_INVALID;
  const notices = locked?.notices ?? [];
  const files = packageName ? asPackage(packageName, emitted, notices, folder) : [...emitted, ...notices];
  const plan = planChanges(folder, values.target, files);
  if (values.check) return reportDrift(plan, folder);
  await applyChanges(plan.changes, folder);
  reportWritten(plan, files, job, folder);
  if (target.isTypeScript && !packageName) say(`They import ${Object.keys(importedPackages(emitted)).join(", ")}.`);
  return 0;
}

export function runGenerate(args: string[]): Promise<number> {
  return explainingFaults(generate(args));
}
