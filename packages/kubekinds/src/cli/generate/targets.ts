import { posix } from "node:path";
import {
  type EmitTarget,
  emitClasses,
  emitJsonSchema,
  emitMerge,
  emitValidators,
  emitZod,
  type OutputFile,
  type Selection,
  shippedSpecifier,
} from "@kubekinds/codegen/internal";
import { emitPydantic } from "@kubekinds/codegen/internal/pydantic";

export interface Job extends Selection {
  warn: (message: string) => void;
}

export interface Target {
  emit: (job: Job) => OutputFile[] | Promise<OutputFile[]>;
  /** It writes TypeScript, which can be made a package and which the shipped groups already have. */
  isTypeScript: boolean;
}

/** Each package goes in a folder of its name, and imports its neighbours by path. */
function emitTargets({ packages, library }: Job): EmitTarget[] {
  const local = new Set(packages.map(({ name }) => name));
  return packages.map((apiPackage) => ({
    apiPackage,
    library,
    specifier: (name, entry) =>
      local.has(name) ? `./${posix.relative(apiPackage.name, name)}/${entry}.js` : shippedSpecifier(name, entry),
  }));
}

async function emitTypeScript(job: Job): Promise<OutputFile[]> {
  const { emitInterfaces } = await import("@kubekinds/interfaces");
  return emitTargets(job).flatMap((target) => {
    const { name } = target.apiPackage;
    const { code, warnings } = emitValidators(target);
    for (const warning of warnings) job.warn(`${name}: ${warning}`);
    return [
      { path: `${name}/index.ts`, contents: emitClasses(target) },
      { path: `${name}/types.ts`, contents: emitInterfaces(target) },
      // Ajv writes JavaScript. As a .ts file it is compiled along with the rest, whatever the project's settings.
      { path: `${name}/validators.ts`, contents: `// @ts-nocheck\n${code}` },
      ...(target.apiPackage.decoding === "crd" ? [{ path: `${name}/updates.ts`, contents: emitMerge(target) }] : []),
    ];
  });
}

/** Zod's schemas are declared by the interfaces, and the classes give them the full check. */
async function emitTypeScriptWithZod(job: Job): Promise<OutputFile[]> {
  const schemas = emitTargets(job).map((target) => ({
    path: `${target.apiPackage.name}/zod.ts`,
    contents: emitZod(target),
  }));
  return [...(await emitTypeScript(job)), ...schemas];
}

export const TARGETS: Record<string, Target> = {
  typescript: { emit: emitTypeScript, isTypeScript: true },
  zod: { emit: emitTypeScriptWithZod, isTypeScript: true },
  "json-schema": { emit: emitJsonSchema, isTypeScript: false },
  pydantic: { emit: emitPydantic, isTypeScript: false },
};
