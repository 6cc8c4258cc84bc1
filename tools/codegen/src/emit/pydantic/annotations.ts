// Spells a value's shape as a Python type. What a type cannot say is a marker from data/pydantic, inside `Annotated`.
import type { Target } from "../../model/library.js";
import type { ApiPackage } from "../../model/schema.js";
import { type Demands, mapDemands } from "../shapes/demands.js";
import { portableDemands } from "../shapes/portable.js";
import type { Scalar } from "../shapes/scalars.js";
import type { Leeway, Value } from "../shapes/shape.js";
import { className } from "./names.js";
import { pythonLiteral, pythonTuple } from "./text.js";

const SCALARS: Record<Exclude<Scalar, "any">, string> = {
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
};

/** Whether the type's model is a `Resource`, which has a fixed `apiVersion` and `kind`. */
export function isResource({ type }: Target): boolean {
  return !!(type.kind && type.properties?.apiVersion && type.properties.kind);
}

export function demandsMarker(demands: Demands | undefined): string | undefined {
  const portable = portableDemands(demands);
  return portable && `_kube.Demands(${pythonLiteral(withAsciiBoundaries(portable))})`;
}

/** To Rust, though not to Go, a letter of any script is part of a word. */
function withAsciiBoundaries(demands: Demands): Demands {
  const pattern = demands.pattern?.replace(/\\./g, (token) => (token === "\\b" ? "(?-u:\\b)" : token));
  return { ...mapDemands(demands, withAsciiBoundaries), pattern };
}

function leewayMarker({ decoded, open }: Leeway): string | undefined {
  const paths = open && pythonTuple(open.map((path) => pythonTuple(path.map(pythonLiteral))));
  const settings = [decoded && "decoded=True", paths && `open=${paths}`].filter(Boolean);
  return settings.length > 0 ? `_kube.Leeway(${settings.join(", ")})` : undefined;
}

/** Writes the annotations of one module, and notes what they need. */
export class Annotations {
  /** The names from `IMPORTED_NAMES` that are used. */
  readonly names: Set<string> = new Set();
  /** The other packages that are used. */
  readonly packages: Set<string> = new Set();
  readonly #owner: ApiPackage;
  readonly #modules: ReadonlyMap<string, string>;

  constructor(owner: ApiPackage, modules: ReadonlyMap<string, string>) {
    this.#owner = owner;
    this.#modules = modules;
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
  of(value: Value, isOptional = false): string {
    const isAny = value.sort === "scalar" && value.scalar === "any";
    const type = this.annotated(
      this.#bare(value),
      value.sort === "enum" && typeof value.values[0] !== "string" && "_kube.SameType",
      value.sort === "ref" && leewayMarker(value),
      value.sort === "ref" && isResource(value.target) && "_kube.Nested",
      demandsMarker(value.demands),
    );
    const withNone = !isAny && (value.nullable || isOptional) ? `${type} | None` : type;
    return this.annotated(withNone, !value.nullable && (isAny || isOptional) && "_kube.NotNull");
  }

  #bare(value: Value): string {
    switch (value.sort) {
      case "scalar":
        return value.scalar === "any" ? this.use("Any") : SCALARS[value.scalar];
      case "enum":
        return `${this.use("Literal")}${pythonLiteral(value.values)}`;
      case "list":
        return `list[${this.of(value.entry)}]`;
      case "map":
        return `dict[str, ${this.of(value.entry)}]`;
      case "union":
        return value.options.map((option) => this.of(option)).join(" | ");
      case "ref": {
        const { owner, name } = value.target;
        if (owner.name === this.#owner.name) return className(name);
        this.packages.add(owner.name);
        return `_${this.#modules.get(owner.name)}.${className(name)}`;
      }
    }
  }
}
