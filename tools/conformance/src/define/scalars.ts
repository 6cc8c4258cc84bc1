import type { Random } from "../explore/random.js";
import type { Json } from "../json.js";
import { among, oddly, pick, type Specimen } from "./specimen.js";
import { stringSpecimen } from "./strings.js";

const BOUNDS: number[] = [0, 1, 10, 100, 0.5, 2.5, -0.5, -1, -3.5, 65535, 1e30];
const EXTREMES: number[] = [2 ** 31 - 1, 2 ** 31, -(2 ** 31) - 1, 2 ** 32, 2 ** 53 - 1, 2 ** 53, 1e21, -1e300, 1e-9];

export function numberSpecimen(
  random: Random,
  bases: string[] = [
    "z.number()",
    "z.number()",
    "z.int()",
    "z.int32()",
    "z.uint32()",
    "z.float32()",
    "z.float64()",
    "z.number().int()",
  ],
): Specimen {
  const [low, high] = [pick(random, BOUNDS.slice(0, -1)), pick(random, BOUNDS)].sort((a, b) => a - b) as [
    number,
    number,
  ];
  const factor = pick(random, [2, 5]);
  const checks = [
    random.chance(0.5) && `.${pick(random, ["min", "gt"])}(${low})`,
    random.chance(0.4) && `.${pick(random, ["max", "lt"])}(${high})`,
    random.chance(0.1) && pick(random, [".positive()", ".nonnegative()", ".nonpositive()", ".min(-7)"]),
    random.chance(0.1) && `.multipleOf(${factor})`,
  ];
  const around = (bound: number): number[] => [
    bound,
    Math.floor(bound),
    Math.ceil(bound),
    bound - 1,
    bound + 1,
    bound + 0.25,
    bound - 0.25,
  ];
  const usual = [Math.floor(low) + 1, Math.ceil(low / factor) * factor + factor];
  const code = pick(random, bases) + checks.filter(Boolean).join("");
  const sample: Specimen["sample"] = (draw) => {
    const value = among(usual, [...around(low), ...around(high), ...EXTREMES])(draw) as number;
    return code.includes("multipleOf") && Math.abs(value) > 2 ** 48 ? oddly(draw, "huge multiple", value, 10) : value;
  };
  return { code, sample, rules: ["self >= 2"] };
}

const ENUMS: Json[][] = [
  ["a", "b"],
  ["Always", "", "null"],
  [1, 2, 65],
  [0.5, 1.5],
  [1, 1.5],
  [true],
  ["auto", 0, 65],
  ["a.b", null],
  [3, null],
];

export function enumSpecimen(random: Random): Specimen {
  const values = pick(random, ENUMS);
  const members = values.map((value) => `z.literal(${JSON.stringify(value)})`);
  const forms = [`z.literal(${JSON.stringify(values)})`, `z.union([${members}])`];
  const code = pick(
    random,
    values.every((value) => typeof value === "string") ? [...forms, `z.enum(${JSON.stringify(values)})`] : forms,
  );
  return { code, sample: among(values, ["A", "aXb", "", 0, 1, 1.7, 2.5, false]) };
}

/** A union of some specimens. Whether a CRD can say it is for `defineKind` to find. */
export function unionOf(random: Random, forms: Specimen[]): Specimen {
  return {
    code: `z.${random.chance(0.15) ? "xor" : "union"}([${forms.map(({ code }) => code).join(", ")}])`,
    sample: (draw) => pick(draw.random, forms).sample(draw),
    isUnsayable: forms.some(({ isUnsayable }) => isUnsayable),
  };
}

const UNSAYABLE: string[] = [
  "z.string().refine((text) => text.length > 1)",
  "z.string().optional().superRefine(() => {})",
  "z.string().transform(Number)",
  "z.preprocess(String, z.string())",
  "z.string().trim()",
  "z.coerce.number()",
  "z.string().catch('a')",
  "z.stringbool()",
  "z.date()",
  "z.bigint()",
  "z.set(z.string())",
  "z.tuple([z.string(), z.int()])",
  "z.union([z.string(), z.array(z.string())])",
  "z.union([z.boolean(), z.string()])",
  "z.record(z.string().min(2), z.string())",
  "z.object({ a: z.string() }).catchall(z.int())",
  "z.string().regex(/(a)\\1/)",
  "z.string().regex(/a(?=b)/)",
  "z.number().multipleOf(0.5)",
  "z.record(z.string().regex(/a(?<!-)$/), z.string())",
  "z.jwt()",
  "z.custom(() => true)",
  "z.object({ a: z.int().min(1).default(0) })",
  "z.object({ a: z.number().default(() => Math.random()) })",
];

export function scalarSpecimen(random: Random): Specimen {
  const integer = (): Specimen => numberSpecimen(random, ["z.int()", "z.int32()"]);
  const anything = among([1, "a", null, [1, null], { a: { b: null } }, false]);
  return random.first<Specimen>([
    [10, () => stringSpecimen(random)],
    [6, () => numberSpecimen(random)],
    [2, () => ({ code: "z.boolean()", sample: among([true, false]), rules: ["self"] })],
    [3, () => enumSpecimen(random)],
    [1, () => unionOf(random, [integer(), random.chance(0.6) ? stringSpecimen(random) : enumSpecimen(random)])],
    [0.5, () => unionOf(random, [stringSpecimen(random), stringSpecimen(random)])],
    [0.5, () => unionOf(random, [integer(), integer(), { code: "z.null()", sample: () => null }])],
    [0.7, () => ({ code: pick(random, ["z.unknown()", "z.any()", "z.json()"]), sample: anything })],
    [0.3, () => ({ code: pick(random, UNSAYABLE), sample: anything, isUnsayable: true })],
  ]) as Specimen;
}
