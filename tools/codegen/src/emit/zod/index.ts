// Writes a package's zod.ts. Each schema is declared by its interface, and built on first use: so declarations are
// small, order and recursion do not matter, and a bundler keeps only what is reached.
import { naming } from "../../input-error.js";
import type { Target } from "../../model/library.js";
import { formatCheckName } from "../../pattern/formats.js";
import { compilePattern, readingPattern } from "../../pattern/index.js";
import { literal } from "../literal.js";
import { type Demands, mapDemands, unlessEmpty } from "../shapes/demands.js";
import type { Scalar } from "../shapes/scalars.js";
import { type Field, shapeOf, type Value } from "../shapes/shape.js";
import { type EmitTarget, GENERATED_NOTICE, namespaceOf } from "../target.js";

const ZODS_OWN: Scalar[] = ["string", "boolean", "number", "int32"];

type Methods = Partial<Record<keyof Demands, string>>;
const NUMBER_METHODS: Methods = { minimum: "gte", maximum: "lte", exclusiveMinimum: "gt", exclusiveMaximum: "lt" };

/** The keywords that Zod has a method for. Form libraries can read these. */
const METHODS: Partial<Record<Scalar | Value["sort"], Methods>> = {
  string: { minLength: "min", maxLength: "max" },
  list: { minItems: "min", maxItems: "max" },
  number: NUMBER_METHODS,
  int32: NUMBER_METHODS,
  int64: NUMBER_METHODS,
};

/** An expression among data. */
class Code {
  constructor(readonly text: string) {}
}

function objectKey(name: string): string {
  // Only a computed key makes __proto__ a field.
  if (name === "__proto__") return `[${literal(name)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : literal(name);
}

function print(data: unknown): string {
  if (data instanceof Code) return data.text;
  if (Array.isArray(data)) return `[${data.map(print).join(", ")}]`;
  if (typeof data !== "object" || data === null) return literal(data);
  const entries = Object.entries(data).map(([key, part]) => `${objectKey(key)}: ${print(part)}`);
  return `{ ${entries.join(", ")} }`;
}

class ZodWriter {
  /** Specifiers by namespace. */
  readonly imports = new Map<string, string>();

  constructor(readonly target: EmitTarget) {}

  #from(namespace: string, specifier: string, name: string): string {
    this.imports.set(namespace, specifier);
    return `${namespace}.${name}`;
  }

  #zod(call: string): string {
    return this.#from("z", "zod", call);
  }

  #matcher(pattern: string): string {
    const use = (name: string): string => this.#from("crd", "@kubekinds/crd-runtime", name);
    return readingPattern(pattern, () => compilePattern(pattern, use));
  }

  #formatTest(format: string): string {
    const name = formatCheckName(format) ?? "isDateTime";
    return name === "isDateTime" || name === "isBase64"
      ? this.#from("internal", "@kubekinds/runtime/internal", name)
      : this.#from("crd", "@kubekinds/crd-runtime", name);
  }

  #demands(demands: Demands): object {
    const { pattern, format } = demands;
    return {
      ...mapDemands(demands, (part) => this.#demands(part)),
      ...(pattern && { pattern: [new Code(this.#matcher(pattern)), pattern] }),
      ...(format && { format: [new Code(this.#formatTest(format)), format] }),
    };
  }

  #reference({ owner, name, type }: Target): string {
    const { apiPackage, specifier } = this.target;
    const own = `I${name}Schema`;
    const schema = owner === apiPackage ? own : this.#from(namespaceOf(owner.name), specifier(owner.name, "zod"), own);
    return type.kind ? `kube.nested(${schema})` : schema;
  }

  #bare(value: Value): string {
    switch (value.sort) {
      case "scalar":
        return ZODS_OWN.includes(value.scalar) ? this.#zod(`${value.scalar}()`) : `kube.${value.scalar}()`;
      case "enum":
        return this.#zod(`${typeof value.values[0] === "string" ? "enum" : "literal"}(${literal(value.values)})`);
      case "list":
        return this.#zod(`array(${this.#value(value.entry)})`);
      case "map":
        return `kube.map(${this.#value(value.entry)})`;
      case "union":
        return this.#zod(`union([${value.options.map((option) => this.#value(option)).join(", ")}])`);
      case "ref": {
        const schema = this.#reference(value.target);
        const checked = value.decoded ? `kube.decoded(${schema})` : schema;
        return value.open ? `kube.opened(${checked}, ${literal(value.open)})` : checked;
      }
    }
  }

  #value(value: Value, isOptional = false): string {
    let code = this.#bare(value);
    const sort = value.sort === "scalar" ? value.scalar : value.sort;
    const rest: Record<string, unknown> = { ...value.demands };
    for (const [keyword, method] of Object.entries(METHODS[sort] ?? {})) {
      if (rest[keyword] !== undefined) code += `.${method}(${literal(rest[keyword])})`;
      rest[keyword] = undefined;
    }
    const demands = unlessEmpty(rest);
    if (demands) code = `kube.demanding(${code}, ${print(this.#demands(demands))})`;
    if (isOptional) return `${code}.${value.nullable ? "nullish" : "optional"}()`;
    return value.nullable ? `${code}.nullable()` : code;
  }

  #field({ name, value, required, fixed }: Field): string {
    return `  ${objectKey(name)}: ${fixed ? this.#zod(`literal(${literal(fixed)})`) : this.#value(value, !required)},\n`;
  }

  declaration(target: Target): string {
    const shape = shapeOf(target, this.target.library);
    const type = `<types.I${target.name}>`;
    const head = `export const I${target.name}Schema: kube.`;
    if (shape.sort !== "struct") {
      // A type that is no object can still refer to one that is declared further down.
      const call = shape.sort === "scalar" || shape.sort === "enum" ? "value" : "lazyValue";
      return `${head}ValueSchema${type} = /*#__PURE__*/ kube.${call}${type}(() => ${this.#value(shape)});\n`;
    }
    const rest = [
      `() => ({\n${shape.fields.map((field) => this.#field(field)).join("")}})`,
      shape.others ? `() => ${this.#value(shape.others)}` : shape.demands && "undefined",
      shape.demands && `(): kube.Demands => (${print(this.#demands(shape.demands))})`,
    ];
    return `${head}ObjectSchema${type} = /*#__PURE__*/ kube.object${type}(${rest.filter(Boolean).join(", ")});\n`;
  }
}

/** A package's zod.ts, which stands beside its types.ts. */
export function emitZod(target: EmitTarget): string {
  const writer = new ZodWriter(target);
  const owner = target.apiPackage;
  const declarations = Object.entries(owner.types).map(([name, type]) =>
    naming(`${owner.name} ${name}`, () => writer.declaration({ owner, name, type })),
  );
  return [
    `// ${GENERATED_NOTICE}`,
    'import * as kube from "@kubekinds/runtime/zod";',
    ...[...writer.imports]
      .map(([namespace, specifier]) => `import * as ${namespace} from ${literal(specifier)};`)
      .sort(),
    'import type * as types from "./types.js";\n',
    ...declarations,
  ].join("\n");
}
