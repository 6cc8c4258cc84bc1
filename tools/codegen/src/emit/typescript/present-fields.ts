// Works out which fields a server always returns, in the form that the runtime's `Filled` reads. Where it cannot be sure,
// it says nothing, and the field stays optional.
import { isObject, ownValue } from "@kubekinds/runtime/internal";
import { inOrderOfUse, lowerPackage, lowerRef } from "../../lower/index.js";
import type { LoweredSchema, LoweredType } from "../../lower/schema.js";
import { type GoField, goFieldsOf } from "../../model/go-fields.js";
import type { ApiPackage } from "../../model/schema.js";
import { asDocumented, fieldsOf } from "../fields.js";
import { literal } from "../literal.js";
import { type EmitTarget, namespaceOf } from "../target.js";

/** Go writes any other unset value as null. */
const HAS_ZERO_VALUE = /^(struct|string|boolean|number|int32|int64|int32OrString|quantity)$/;

const REFERENCE = /"(?:[^"\\]|\\.)*"|(?<=: |^)PresentIn([\w$]+)/g;

/** Its name is the package's own, so that one module can pass on those of several. */
function presentNamespace({ name }: ApiPackage): string {
  return `_present${namespaceOf(name)}`;
}

function isWritten(history: readonly GoField[], { decodeAs = "any" }: LoweredSchema): boolean {
  return (
    HAS_ZERO_VALUE.test(decodeAs) && history.length > 0 && history.every(({ written, pointer }) => written && !pointer)
  );
}

/** Only a pointer keeps a zero value. */
function keeps(history: readonly GoField[], value: unknown): boolean {
  return value !== undefined && (!!value || history.every(({ pointer }) => pointer));
}

function member(name: string, isSet: boolean, below: string | undefined): string[] {
  const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : literal(name);
  return isSet || below ? [`${key}${isSet ? "" : "?"}: ${below ?? "{}"}`] : [];
}

function objectType(members: string[]): string | undefined {
  return members.length > 0 ? `{ ${members.join("; ")} }` : undefined;
}

export class PresentFields {
  /** By package and type, the code of the types that have anything to say. */
  readonly #packages: Map<ApiPackage, Map<string, string>> = new Map();
  readonly #imports: Set<string> = new Set();

  constructor(private readonly target: EmitTarget) {}

  #of(owner: ApiPackage): Map<string, string> {
    const known = this.#packages.get(owner);
    if (known) return known;
    const types = new Map<string, string>();
    this.#packages.set(owner, types);
    // Only Kubernetes' own Go types are compared with their server. Some of OpenShift's are served from CRDs.
    if (owner.decoding === "go" && !(owner.releases && this.target.sureDefaults)) return types;
    const defaults = owner.decoding === "go" ? this.target.sureDefaults?.(owner) : undefined;
    for (const { name, type } of inOrderOfUse(lowerPackage(owner, this.target.library))) {
      const code = defaults && type.properties ? this.#goStruct(type, owner, defaults[name]) : this.#below(type, owner);
      if (code && !type.kind?.listOf) types.set(name, code);
    }
    return types;
  }

  #below(schema: LoweredSchema, from: ApiPackage): string | undefined {
    const { $ref, embedding, narrower, builtIn, items, properties, additionalProperties } = schema;
    // In a custom resource, a core type has the defaults of the CRD's copy of it, and none of its own.
    if (embedding || builtIn) return narrower && this.#below(narrower, from);
    if (items) return this.#below(items, from);
    if (properties) {
      const fields = Object.entries(properties);
      return objectType(
        fields.flatMap(([name, field]) => member(name, field.default != null, this.#below(field, from))),
      );
    }
    const values = additionalProperties && this.#below(additionalProperties, from);
    if (values || !$ref) return values ? `{ [key: string]: ${values} | undefined }` : undefined;
    const { owner, name } = lowerRef($ref, from, this.target.library);
    if ((owner !== from && !owner.releases) || !this.#of(owner).has(name)) return undefined;
    if (owner === from) return `PresentIn${name}`;
    const namespace = namespaceOf(owner.name);
    if (from === this.target.apiPackage)
      this.#imports.add(`import type * as ${namespace} from ${literal(this.target.specifier(owner.name, "types"))};`);
    return `${namespace}.${presentNamespace(owner)}.PresentIn${name}`;
  }

  /** A default that is an object speaks of the fields below it in this place alone, as a Pod's does of its spec. */
  #goStruct(type: LoweredType, owner: ApiPackage, defaults: object = {}, onlyDefaults = false): string | undefined {
    const goFields = goFieldsOf(owner, type.title);
    const members = fieldsOf(asDocumented(type)).flatMap(({ name, schema, required }) => {
      const [history = [], value] = [goFields.get(name), ownValue(defaults as Record<string, unknown>, name)];
      if (onlyDefaults && value === undefined) return [];
      const part = schema.$ref ? lowerRef(schema.$ref, owner, this.target.library) : undefined;
      const isKept = !(schema.since ?? schema.until ?? schema.constraint?.gate);
      const isSet = isKept && !required && (isWritten(history, part?.type ?? schema) || keeps(history, value));
      const here = part && isObject(value) ? this.#goStruct(part.type, part.owner, value, true) : undefined;
      const below = [onlyDefaults ? undefined : this.#below(schema, owner), isKept && here].filter(Boolean);
      return member(name, isSet, below.join(" & ") || undefined);
    });
    return objectType(members);
  }

  #inFull(owner: ApiPackage, name: string): string | undefined {
    const code = this.#of(owner).get(name);
    return code?.replace(REFERENCE, (text, other) => (other ? String(this.#inFull(owner, other)) : text));
  }

  /** On a read, the server applies only the defaults of the version that a custom resource is stored in. */
  ofKind({ title, kind }: LoweredType): string | undefined {
    const { apiPackage, library } = this.target;
    if (!this.#of(apiPackage).has(title)) return undefined;
    const present = `${presentNamespace(apiPackage)}.PresentIn${title}`;
    const storedAs = kind?.storageVersion && kind.apiVersion.replace(/[^/]+$/, kind.storageVersion);
    if (!storedAs || storedAs === kind?.apiVersion) return present;
    const isAlike = (owner: ApiPackage): boolean =>
      ownValue(owner.types, title)?.kind?.apiVersion === storedAs &&
      this.#inFull(owner, title) === this.#inFull(apiPackage, title);
    return !kind?.convertsByWebhook && [...library.values()].some(isAlike) ? present : undefined;
  }

  declarations(): string {
    const types = [...this.#of(this.target.apiPackage)].map(([name, code]) => `  type PresentIn${name} = ${code};`);
    const namespace = [
      "/** The fields that a server always returns. */",
      `export declare namespace ${presentNamespace(this.target.apiPackage)} {`,
      ...types,
      "}",
    ];
    return types.length > 0 ? [...this.#imports, ...namespace, ""].join("\n") : "";
  }
}
