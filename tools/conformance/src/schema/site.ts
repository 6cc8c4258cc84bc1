import { childrenOf, isObject, type Json, type Path } from "../json.js";
import type { Shape } from "./shape.js";

/** One place in one kind, such as a Deployment's `spec.template.spec.containers[].image`. */
export class Site {
  /** The property's name. The elements of an array or map have the name of the property that holds them. */
  readonly name: string;
  readonly isElement: boolean;
  /** The same wherever the type that declares the property is used: `io.k8s.api.core.v1.Container.image`. */
  readonly field: string;
  /** The properties that lead here, such as `spec.containers.image`. */
  readonly dottedPath: string;
  readonly description: string;
  /** Usually the site itself. In a recursive type it is the ancestor of the same type, so that the tree stays finite. */
  readonly original: Site;
  readonly #properties = new Map<string, Site>();
  readonly #element: Site | undefined;

  constructor(
    readonly shape: Shape,
    readonly parent?: Site | undefined,
    property?: string,
  ) {
    this.isElement = parent !== undefined && property === undefined;
    this.name = property ?? parent?.name ?? "";
    this.field = parent ? (this.isElement ? `${parent.field}[]` : `${parent.shape.name}.${property}`) : shape.name;
    this.dottedPath = [parent?.dottedPath, property].filter(Boolean).join(".");
    this.description = (this.isElement ? parent : parent?.shape.schema.properties?.[this.name])?.description ?? "";
    this.original = this.ancestors().find((site) => site.shape === shape) ?? this;
    if (this.original !== this) return;
    for (const [key, child] of shape.properties) this.#properties.set(key, new Site(child, this, key));
    this.#element = shape.element && new Site(shape.element, this);
  }

  get properties(): Map<string, Site> {
    return this.original.#properties;
  }

  get element(): Site | undefined {
    return this.original.#element;
  }

  /** Nearest first. */
  ancestors(): Site[] {
    return this.parent ? [this.parent, ...this.parent.ancestors()] : [];
  }

  child(segment: string | number): Site | undefined {
    if (this.shape.type === "array") return typeof segment === "number" ? this.element : undefined;
    return typeof segment === "string" ? (this.properties.get(segment) ?? this.element) : undefined;
  }

  *descendants(): Generator<Site> {
    for (const child of [...this.#properties.values(), ...(this.#element ? [this.#element] : [])]) {
      yield child;
      yield* child.descendants();
    }
  }

  /** Calls `visit` on `value` and on all that the schema knows inside it. */
  walk(value: Json, visit: (site: Site, path: Path, value: Json) => void, path: Path = []): void {
    visit(this, path, value);
    for (const [key, child] of childrenOf(value)) this.child(key)?.walk(child, visit, [...path, key]);
  }

  /** A copy without the fields that this schema lacks. */
  prune(value: Json): Json {
    if (Array.isArray(value)) return value.map((item) => this.element?.prune(item) ?? item);
    if (!isObject(value) || this.shape.type === "any") return value;
    return Object.fromEntries(
      Object.entries(value).flatMap(([key, child]) => {
        const site = this.child(key);
        return site ? [[key, site.prune(child)]] : [];
      }),
    );
  }
}
