import type { Kind } from "@kubekinds/runtime";
import { compileCrd, uncheckable } from "./compile-crd.js";
import { crdOfSchema } from "./crd-of-schema.js";

export interface SchemaFile {
  /** As messages show it. */
  name: string;
  text: string;
  /** How to follow a `$ref` to another file. */
  references?: { base: string; read(url: string): Promise<string | undefined> };
}

/** A schema that was made from a CRD gives the API server's verdict, and any other that of stock Ajv. */
export async function kindsOfSchema(file: SchemaFile, apiVersion: string, kind: string): Promise<Kind[]> {
  const unusable = ({ message }: Error): Kind[] => [
    uncheckable(apiVersion, kind, `its schema at ${file.name} is malformed: ${message}`),
  ];
  let schema: unknown;
  try {
    schema = JSON.parse(file.text);
  } catch (error) {
    return unusable(error as Error);
  }
  const crd = crdOfSchema(schema, apiVersion, kind);
  const compiled = crd && (await compileCrd(crd));
  if (Array.isArray(compiled)) return compiled;
  const { ajvKind } = await import("./ajv-kind.js");
  return ajvKind(schema, file, apiVersion, kind).then((found) => [found], unusable);
}
