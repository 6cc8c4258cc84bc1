// Spells a lowered schema as a Python type. What a type cannot say is a marker from data/pydantic, inside `Annotated`.
import { type LoweredTarget, lowerRef } from "../../lower/index.js";
import type { Leaf, LoweredSchema, Relaxation } from "../../lower/schema.js";
import type { Library } from "../../model/library.js";
import type { ApiPackage } from "../../model/schema.js";
import { portableValidation } from "../portable-patterns.js";
import { enumMembers, mapNested, type ValueValidation, valueValidationOf } from "../value-validation.js";
import { className } from "./names.js";
import { pythonLiteral, pythonTuple } from "./text.js";

const LEAVES: Record<Exclude<Leaf, "any">, string> = {
  string: "str",
  boolean: "bool",
  number: "_kube.Number",
  int32: "_kube.Int32",
  int64: "_kube.Int64",
  int32OrString: "_kube.Int32OrString",
  int64OrString: "_kube.Int64OrString",
  quantity: "_kube.Quantity",
  time: "_kube.Time",
  microTime: "_kube.MicroTime",
  bytes: "_kube.Bytes",
  scalar: "_kube.Scalar",
  fieldless: "_kube.Fieldless",
};

/** Whether the type's model is a `Resource`, which has a fixed `apiVersion` and `kind`. */
export function isResource({ kind, properties }: { kind?: object; properties?: Record<string, object> }): boolean {
  return !!(kind && properties?.apiVersion && properties.kind);
}

export function validationMarker(schema: LoweredSchema): string | undefined {
  const portable = portableValidation(valueValidationOf(schema));
  return portable && `_kube.ValueValidation(${pythonLiteral(withAsciiBoundaries(portable))})`;
}

/** To Rust, though not to Go, a letter of any script is part of a word. */
function withAsciiBoundaries(validation: ValueValidation): ValueValidation {
  const pattern = validation.pattern?.replace(/\\./g, (token) => (token === "\\b" ? "(?-u:\\b)" : token));
  return { ...mapNested(validation, withAsciiBoundaries), pattern };
}

function relaxationMarker({ decodeOnly, preserveUnknownAt }: Relaxation = {}): string | undefined {
  const paths = preserveUnknownAt && pythonTuple(preserveUnknownAt.map((path) => pythonTuple(path.map(pythonLiteral))));
  const settings = [decodeOnly && "decode_only=True", paths && `preserve_unknown_at=${paths}`].filter(Boolean);
  return settings.length > 0 ? `_kube.Relaxation(${settings.join(", ")})` : undefined;
}

/** Writes the annotations of one module, and notes what they need. */
export class Annotations {
  /** The names from `IMPORTED_NAMES` that are used. */
  readonly names: Set<string> = new Set();
  /** The other packages that are used. */
  readonly packages: Set<string> = new Set();

  constructor(
    readonly owner: ApiPackage,
    readonly library: Library,
    readonly modules: ReadonlyMap<string, string>,
  ) {}

  resolve(ref: string): LoweredTarget {
    return lowerRef(ref, this.owner, this.library);
  }

  use(name: string): string {
    this.names.add(name);
    return name;
  }

  annotated(type: string, ...markers: (string | undefined | false)[]): string {
    const present = markers.filter(Boolean);
    return present.length > 0 ? `${this.use("Annotated")}[${type}, ${present.join(", ")}]` : type;
  }

  /** `isOptional`: the field may be left out, and is then None. */
  of(schema: LoweredSchema, isOptional = false): string {
    const { $ref, decodeAs, acceptsNull } = schema;
    const includesNone = decodeAs === "any" || decodeAs === "fieldless";
    const type = this.annotated(
      this.#structure(schema),
      enumMembers(schema) && schema.type !== "string" && "_kube.SameType",
      relaxationMarker(schema.relaxation),
      !!$ref && isResource(this.resolve($ref).type) && "_kube.Nested",
      validationMarker(schema),
    );
    const withNone = !includesNone && (acceptsNull || isOptional) ? `${type} | None` : type;
    return this.annotated(withNone, !acceptsNull && (includesNone || isOptional) && "_kube.NotNull");
  }

  #reference({ owner, name }: LoweredTarget): string {
    if (owner.name === this.owner.name) return className(name);
    this.packages.add(owner.name);
    return `_${this.modules.get(owner.name)}.${className(name)}`;
  }

  #structure(schema: LoweredSchema): string {
    if (schema.$ref) return this.#reference(this.resolve(schema.$ref));
    const members = enumMembers(schema);
    if (members) return `${this.use("Literal")}${pythonLiteral(members)}`;
    switch (schema.decodeAs) {
      case "list":
        return `list[${this.of(schema.items as LoweredSchema)}]`;
      case "map":
        return `dict[str, ${this.of(schema.additionalProperties as LoweredSchema)}]`;
      case "union":
        return (schema.union ?? []).map((form) => this.of(form)).join(" | ");
      case "any":
        return this.use("Any");
      default:
        return LEAVES[schema.decodeAs as keyof typeof LEAVES];
    }
  }
}
