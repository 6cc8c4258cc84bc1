import type { Kind } from "@kubekinds/runtime";
import { UsageError } from "../cli/usage.js";
import { withCompileCache } from "./compile-cache.js";
import { compileVersion, uncheckable } from "./compile-crd.js";
import { crdOfSchema } from "./crd-of-schema.js";
import { runScript } from "./kind-script.js";

export interface SchemaFile {
  /** As messages show it. */
  name: string;
  text: string;
  /** How to follow a `$ref` to another file. */
  references?: { base: string; read(url: string): Promise<string | undefined> };
}

/** A schema that was made from a CRD gives the API server's verdict, and any other that of stock Ajv. */
export async function kindsOfSchema(file: SchemaFile, apiVersion: string, kind: string): Promise<Kind[]> {
  try {
    const compiled = await withCompileCache([file.text, apiVersion, kind], async () => {
      const crd = crdOfSchema(JSON.parse(file.text), apiVersion, kind);
      return crd ? compileVersion(crd, apiVersion.split("/")[1] as string) : null;
    });
    if (compiled && "script" in compiled) return await runScript(compiled.script);
    return [await (await import("./ajv-kind.js")).ajvKind(file, apiVersion, kind)];
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return [uncheckable(apiVersion, kind, `its schema at ${file.name} is malformed: ${(error as Error).message}`)];
  }
}
