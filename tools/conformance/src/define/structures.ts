import type { Random } from "../explore/random.js";
import { descendants, type Json, type JsonObject, serialize, withValue } from "../json.js";
import { enumSpecimen, numberSpecimen, scalarSpecimen, unionOf } from "./scalars.js";
import { among, type Draw, oddly, pick, type Specimen, withOddity } from "./specimen.js";
import { stringSpecimen } from "./strings.js";

const NAMES: string[] = [
  "name",
  "size",
  "mode",
  "items",
  "type",
  "default",
  "properties",
  "a-b",
  "x.y/z",
  "namespace",
  "kind",
  "if",
];
const STRAYS: Json[] = [null, null, "", "x", 0, 1.5, true, [], {}, [null]];

const container = {
  name: "web",
  image: "nginx",
  ports: [{ containerPort: 80 }],
  resources: { limits: { cpu: 1, memory: "1Gi" } },
};
const template = {
  metadata: { labels: { app: "web" } },
  spec: { containers: [container], imagePullSecrets: [{ name: "a" }] },
};
const condition = {
  type: "Ready",
  status: "True",
  reason: "Ok",
  message: "",
  lastTransitionTime: "2025-01-31T08:00:00Z",
};
const repeated = { name: "web", env: [{ name: "A" }, { name: "A" }] };

/** Our own schemas, each with valid values. */
const CORE: [code: string, ...values: Json[]][] = [
  ["core.IPodTemplateSpecSchema", template],
  ["core.IResourceRequirementsSchema", container.resources, { claims: [{ name: "gpu" }] }],
  [
    "core.IContainerSchema.pick({ name: true, ports: true }).extend({ team: z.string().optional() })",
    { name: "web", ports: container.ports },
  ],
  ["core.IProbeSchema", { httpGet: { port: "http", scheme: "HTTP" }, periodSeconds: 5 }],
  ["core.ITolerationSchema", { key: "a", operator: "Exists", effect: "", tolerationSeconds: 30 }],
  ["core.ISecretSchema.pick({ data: true })", { data: { key: "aGk=" } }],
  ["meta.ILabelSelectorSchema", { matchLabels: { a: "b" }, matchExpressions: [{ key: "a", operator: "Exists" }] }],
  ["meta.IConditionSchema", condition],
  ["z.object({ limits: z.array(meta.IQuantitySchema) })", { limits: ["500m", 2, "1e3", "1.5Gi"] }],
];

function coreSpecimen(random: Random): Specimen {
  if (random.chance(0.1))
    return { code: "core.IContainerSchema", sample: withOddity(among([container]), "repeated core key", [repeated]) };
  const [code, ...values] = pick(random, CORE);
  const sample = (draw: Draw): Json => {
    const { random, daring } = draw;
    const value = pick(random, values);
    const [path] = random.pick(descendants(value)) ?? [];
    if (!path || !random.chance(2 * daring)) return value;
    const stray = pick(random, [...STRAYS, undefined]);
    const changed = withValue(value, path, stray);
    if (stray !== undefined && serialize(stray).includes("null"))
      return oddly(draw, "null in a core type", changed, value);
    return stray === 1.5 && path.at(-2) === "limits" ? oddly(draw, "fraction as a quantity", changed, value) : changed;
  };
  return { code, sample };
}

interface Field extends Specimen {
  isOptional: boolean;
}

/** Zod's output for a value, or undefined if it refuses it. The types of `.default()` demand an output. */
type Parse = (code: string, value: Json) => unknown;

function fieldOf(random: Random, part: Specimen, parse: Parse): Field {
  const value = part.sample({ random, daring: 0, oddities: new Set() });
  const output = part.isUnsayable ? undefined : parse(part.code, value);
  const fallback = output != null && JSON.stringify(value);
  const endings = ["", "", ".optional()", ".optional()", ".nullish()", ".exactOptional()", ".optional().nonoptional()"];
  const ending = pick(
    random,
    fallback
      ? [
          ...endings,
          `.default(${JSON.stringify(output)})`,
          `.prefault(${fallback})`,
          `.nullable().prefault(${fallback}).optional()`,
        ]
      : endings,
  );
  const note = random.chance(0.1)
    ? pick(random, ['.describe("It\'s \\"text\\".")', ".check(immutable())", ".readonly()"])
    : "";
  return {
    ...part,
    code: part.code + ending + note,
    isOptional: /optional\(\)$|nullish|fault/i.test(ending) && !ending.includes("non"),
  };
}

export class Structures {
  constructor(
    readonly random: Random,
    readonly parse: Parse,
  ) {}

  any(depth: number): Specimen {
    const { random } = this;
    const nested = depth > 0 ? 1 : 0;
    const specimen = random.first<Specimen>([
      [12, () => scalarSpecimen(random)],
      [0.6, () => coreSpecimen(random)],
      [3 * nested, () => this.object(depth - 1)],
      [3 * nested, () => this.#list(depth - 1)],
      [1.5 * nested, () => this.#record(depth - 1)],
      [nested, () => this.#variants(depth - 1)],
    ]) as Specimen;
    const rule =
      specimen.rules && random.chance(0.15) ? `.check(rule(${JSON.stringify(pick(random, specimen.rules))}))` : "";
    const code = specimen.code + rule + (random.chance(0.07) ? ".nullable()" : "");
    const sample = (draw: Draw): Json =>
      draw.random.chance(draw.daring / 6) ? pick(draw.random, STRAYS) : specimen.sample(draw);
    return { code: random.chance(0.02) ? `z.lazy(() => ${code})` : code, sample, isUnsayable: specimen.isUnsayable };
  }

  /** `given` are fields that it has besides its own. */
  object(depth: number, given: Record<string, Specimen> = {}): Specimen {
    const { random } = this;
    const names = Array.from({ length: 1 + random.below(3) }, () => pick(random, NAMES));
    const fields: [string, Specimen & Partial<Field>][] = Object.entries({
      ...Object.fromEntries(names.map((name) => [name, fieldOf(random, this.any(depth), this.parse)])),
      ...given,
    });
    const sample = (draw: Draw): Json => {
      const kept = fields.filter(([, { isOptional }]) => !draw.random.chance(isOptional ? 0.35 : draw.daring / 6));
      const value: JsonObject = Object.fromEntries(kept.map(([name, field]) => [name, field.sample(draw)]));
      return draw.random.chance(draw.daring / 8) ? { [pick(draw.random, NAMES)]: "x", ...value } : value;
    };
    const shape = fields.map(([name, { code }]) => `${JSON.stringify(name)}: ${code}`).join(", ");
    const code = `z.${pick(random, ["object", "object", "object", "object", "strictObject", "strictObject", "looseObject"])}({ ${shape} })`;
    const rules = fields.flatMap(([name, field]) =>
      /^(name|size|mode)$/.test(name) && !/unknown|any|json/.test(field.code) ? `has(self.${name})` : [],
    );
    return {
      code: code + (random.chance(0.05) ? ".check(atomic())" : ""),
      sample,
      isUnsayable: fields.some(([, field]) => field.isUnsayable),
      ...(rules.length > 0 && { rules }),
    };
  }

  #list(depth: number): Specimen {
    const { random } = this;
    const key = {
      code: pick(random, ["z.string()", 'z.string().default("a")']),
      sample: among(["a", "b", "c", "d", "e"]),
    };
    const [item, check] = random.first<[Specimen, string]>([
      [4, () => [this.any(depth), ""]],
      [2, () => [this.object(depth, { id: key }), '.check(listKeys("id"))']],
      [1, () => [scalarSpecimen(random), ".check(listSet())"]],
    ]) as [Specimen, string];
    const sample = (draw: Draw): Json =>
      Array.from({ length: draw.random.chance(draw.daring) ? draw.random.below(5) : 1 }, () => item.sample(draw));
    const code = `z.array(${item.code})${pick(random, ["", ".max(3)", ".min(1).max(2)", ".nonempty()"])}${check}`;
    return { code, sample, isUnsayable: item.isUnsayable, rules: ["size(self) != 2"] };
  }

  #record(depth: number): Specimen {
    const { random } = this;
    const value = this.any(depth);
    const sample = (draw: Draw): Json => {
      const keys = draw.random.chance(draw.daring) ? pick(draw.random, [[], ["a"], ["a", "b", "c.d/e"]]) : ["a", "b"];
      return Object.fromEntries(keys.map((key) => [key, value.sample(draw)]));
    };
    const code = pick(random, [
      `z.record(z.string(), ${value.code})${pick(random, ["", "", ".check(maxProperties(2))", ".check(minProperties(1))"])}`,
      `z.record(z.string(), ${value.code})`,
      `z.${pick(random, ["record", "partialRecord"])}(z.enum(["a", "b"]), ${value.code})`,
      `z.object({}).catchall(${value.code})`,
    ]);
    return { code, sample, isUnsayable: value.isUnsayable };
  }

  #variants(depth: number): Specimen {
    const { random } = this;
    // Every form has a field `shared`, each with limits of its own.
    const sharedOf = pick(random, [numberSpecimen, numberSpecimen, stringSpecimen, enumSpecimen]);
    const ending = pick(random, ["", ".optional()", ".nullable()"]);
    const forms = ["git", "oci", "http"].slice(random.below(2)).map((tag) => {
      const own = this.any(depth);
      const shared = sharedOf(random);
      const sample = (draw: Draw): Json => ({
        via: tag,
        [tag]: own.sample(draw),
        shared: draw.random.chance(0.1) ? null : shared.sample(draw),
        ...(draw.random.chance(draw.daring / 3) && pick<JsonObject>(draw.random, [{ via: "oci" }, { http: "x" }])),
      });
      const code = `z.${pick(random, ["object", "strictObject"])}({ via: z.literal("${tag}"), ${tag}: ${own.code}${pick(random, ["", ".optional()"])}, shared: ${shared.code}${ending} })`;
      return { code, sample, isUnsayable: own.isUnsayable };
    });
    const union = unionOf(random, forms);
    return random.chance(0.7)
      ? { ...union, code: union.code.replace(/^z\.\w+\(/, 'z.discriminatedUnion("via", ') }
      : union;
  }
}
