import type { TypeMeta } from "@kubekinds/cluster/internal";
import { kindOf, uncheckable } from "@kubekinds/cluster/internal/kind-script";
import type { Kind } from "@kubekinds/runtime";
import { OF_GUESSED_SCOPE } from "../applies/sending.js";
import { UsageError } from "../usage-error.js";
import type { CompileCache } from "./crd-documents.js";
import { crdOfSchema } from "./crd-of-schema.js";

export interface SchemaFile {
  /** As messages show it. */
  name: string;
  text: string;
  /** How to follow a `$ref` to another file. */
  references?: { base: string; read(url: string): Promise<string | undefined> };
}

/** A schema that was made from a CRD gives the API server's verdict, and any other that of stock Ajv. */
export async function kindOfSchema(file: SchemaFile, type: TypeMeta, cache: CompileCache): Promise<Kind | undefined> {
  const { apiVersion, kind } = type;
  try {
    const compiled = await cache([file.text, apiVersion, kind], async () => {
      const crd = crdOfSchema(JSON.parse(file.text), apiVersion, kind);
      return crd ? (await import("@kubekinds/cluster/internal/crd-compiler")).compileVersion(crd, type) : null;
    });
    const made =
      compiled && "script" in compiled
        ? kindOf(compiled, type)
        : await (await import("./ajv-kind.js")).ajvKind(file, apiVersion, kind);
    if (made) OF_GUESSED_SCOPE.add(made);
    return made;
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return uncheckable(type, `its schema at ${file.name} is malformed: ${(error as Error).message}`);
  }
}
