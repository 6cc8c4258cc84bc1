import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { SNAPSHOTS } from "./paths.js";

interface TypeMeta {
  apiVersion: string;
  kind: string;
}

/** The path that kubeconform makes of `{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json`. */
export function schemaPath({ apiVersion, kind }: TypeMeta): string {
  const parts = apiVersion.split("/");
  return `${parts[0]}/${kind.toLowerCase()}_${parts.at(-1)}.json`;
}

/** Compiles a schema, alone, in an Ajv with its default rules. What Ajv would only log is thrown. */
export function inAjv(schema: object, title: string) {
  const complain = (message: string) => {
    throw new Error(`${title}: ${message}`);
  };
  return new Ajv({ logger: { log: complain, warn: complain, error: complain } }).compile(schema);
}

export function underAjv(path: string) {
  return inAjv(JSON.parse(readFileSync(path, "utf8")), path);
}

export function zodUnderAjv(schema, title: string) {
  return inAjv(schema["~standard"].jsonSchema.input({ target: "draft-07" }), title);
}

/** Checks a manifest against its kind's file in the folder. */
export function jsonSchemasIn(folder: string): (manifest: TypeMeta) => boolean {
  const validators = new Map();
  return (manifest) => {
    const path = join(folder, schemaPath(manifest));
    if (!validators.has(path)) validators.set(path, underAjv(path));
    return validators.get(path)(manifest);
  };
}

/** Finds a manifest's schema among the exports of Zod modules. */
export function zodSchemasIn(modules: object[]) {
  const kinds = modules.flatMap(Object.values).filter(({ shape }) => shape?.kind?.def.type === "literal");
  const byKind = new Map(
    kinds.map((schema) => [`${schema.shape.apiVersion.value} ${schema.shape.kind.value}`, schema]),
  );
  return ({ apiVersion, kind }: TypeMeta) => byKind.get(`${apiVersion} ${kind}`);
}

export async function shippedZodSchemas() {
  return zodSchemasIn(await Promise.all(SNAPSHOTS.map(({ name }) => import(`@kubekinds/${name}/zod`))));
}
