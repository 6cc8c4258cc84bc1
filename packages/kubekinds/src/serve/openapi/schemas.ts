// The schemas of an OpenAPI document. The generator's model has OpenAPI's shape, so only its own keywords need to go.
import { ensure, packageOf, textAt } from "@kubekinds/cluster/internal";
import type { ApiResource } from "@kubekinds/cluster/internal/server";
import {
  type ApiPackage,
  atRelease,
  LIST_META,
  type Library,
  mapJunctors,
  mapParts,
  OBJECT_META,
  resolveRef,
  type Schema,
} from "@kubekinds/codegen/internal";
import { type Fields, valueAt } from "@kubekinds/runtime/internal";
import { loadShippedModels } from "../../shipped-models.js";

const KEYWORD =
  /^(?:x-kubernetes-.*|type|format|description|nullable|default|enum|required|properties|additionalProperties|items|(?:all|any|one)Of|not|(?:min|max|exclusiveM)\w+|multipleOf|pattern)$/;

/** By our name for a format, how OpenAPI says it. */
const FORMATS: Record<string, Fields> = {
  "int-or-string": { format: "int-or-string", oneOf: [{ type: "integer" }, { type: "string" }] },
  quantity: { format: undefined, oneOf: [{ type: "string" }, { type: "number" }] },
  time: { format: "date-time" },
  "micro-time": { format: "date-time" },
};

/** Where the server's name for a type is not `io.k8s.api.GROUP.VERSION.TYPE`: by type, or else by package. */
const PREFIXES: Record<string, string> = {
  "apimachinery#Quantity": "io.k8s.apimachinery.pkg.api.resource",
  "apimachinery#IntOrString": "io.k8s.apimachinery.pkg.util.intstr",
  "apimachinery#RawExtension": "io.k8s.apimachinery.pkg.runtime",
  apimachinery: "io.k8s.apimachinery.pkg.apis.meta.v1",
  "apiextensions-v1": "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1",
  "apiregistration-v1": "io.k8s.kube-aggregator.pkg.apis.apiregistration.v1",
};

const libraries: Map<number, Library> = new Map();

const refTo = (name: string): Fields => ({ $ref: `#/components/schemas/${name}` });

/** Gathers the schemas that one document refers to. */
export class Schemas {
  readonly byName: Record<string, Fields> = {};
  readonly #library: Library;

  constructor(release: number) {
    this.#library = ensure(
      libraries,
      release,
      () => atRelease({ packages: [], library: loadShippedModels() }, release).library,
    );
  }

  /** A reference to a type such as `apimachinery#Status`, which is added with all that it refers to. */
  shipped(ref: string, from: ApiPackage = this.#library.get("apimachinery") as ApiPackage): Fields {
    const { owner, name, type } = resolveRef(ref, from, this.#library);
    const usual = `${owner.releases ? "io.k8s.api." : ""}${owner.name.replace(/[-/]/g, ".")}`;
    const id = `${PREFIXES[`${owner.name}#${name}`] ?? PREFIXES[owner.name] ?? usual}.${name}`;
    if (!this.byName[id]) {
      // A type may contain itself.
      this.byName[id] = {};
      this.byName[id] = { ...this.#convert(type, owner), ...(type.kind && typeMark(type.kind)) };
    }
    return refTo(id);
  }

  /** References to the schemas of a resource's objects and of its lists. */
  of(resource: ApiResource): { object: Fields; list: Fields } {
    const { apiVersion, kind, group, version, crd, crdVersion } = resource;
    const home = !crd && packageOf({ apiVersion, kind });
    const prefix = [...group.split(".").reverse(), version].join(".");
    const add = (name: string, schema: Fields, metadata: string): Fields => {
      const envelope = {
        apiVersion: { type: "string" },
        kind: { type: "string" },
        metadata: { allOf: [this.shipped(metadata)] },
      };
      const properties = { ...(schema.properties as Fields), ...envelope };
      this.byName[`${prefix}.${name}`] = { ...schema, properties, ...typeMark({ apiVersion, kind: name }) };
      return refTo(`${prefix}.${name}`);
    };
    // A kind that was given as a class has no schema that we could show.
    const own = valueAt(crdVersion, ["schema", "openAPIV3Schema"]) ?? {
      type: "object",
      "x-kubernetes-preserve-unknown-fields": true,
    };
    const object = home ? this.shipped(`${home}#${kind}`) : add(kind, own as Fields, OBJECT_META);
    const listKind = textAt(crd, "spec", "names", "listKind") ?? `${kind}List`;
    if (home && this.#library.get(home)?.types[listKind]) return { object, list: this.shipped(`${home}#${listKind}`) };
    const list = { type: "object", required: ["items"], properties: { items: { type: "array", items: object } } };
    return { object, list: add(listKind, list, LIST_META) };
  }

  #convert(schema: Schema, owner: ApiPackage): Fields {
    const inner = (part: Schema): Schema => this.#convert(part, owner);
    const parts = Object.entries({ ...mapParts(schema, inner), ...mapJunctors(schema, inner) });
    const kept: Fields = {
      ...Object.fromEntries(parts.filter(([key]) => KEYWORD.test(key))),
      ...FORMATS[schema.format ?? ""],
    };
    if (schema.required) kept.required = schema.required.filter((name) => schema.properties?.[name]);
    if (!schema.$ref) return kept;
    // OpenAPI 3.0 ignores what stands beside a reference.
    const target = this.shipped(schema.$ref, owner);
    return Object.keys(kept).length > 0 ? { ...kept, allOf: [target] } : target;
  }
}

function typeMark({ apiVersion, kind }: { apiVersion: string; kind: string }): Fields {
  const [version, group = ""] = apiVersion.split("/").reverse();
  return { "x-kubernetes-group-version-kind": [{ group, kind, version }] };
}
