// Zod's object, with the API server's view of a struct: null is an absent field, and `constructor` is only a name.

import { type Fields, isObject, ownValue, setOwn } from "@kubekinds/runtime/internal";
import * as z from "zod";
import type { ObjectSchema } from "./schema-types.js";
import { afterParsing, asZod, beforeParsing, type Payload, type Schema, subclass } from "./subclass.js";
import { addIssues, type ValueValidation, validatorOf } from "./value-validation.js";

// Zod drops the key `__proto__` in silence. In a manifest it is a user's text like any other.
const PROTO = "__proto__";

export function keepProto(payload: Payload, input: unknown, schema: z.core.$ZodType): void {
  if (!isObject(input) || payload.value === input) return;
  const field = ownValue(input, PROTO);
  const { data, error } = z.safeParse(schema, field);
  if (field !== undefined && !error) setOwn(payload.value as object, PROTO, data);
  for (const { path, message } of error?.issues ?? []) {
    payload.issues.push({ code: "custom", path: [PROTO, ...path], message, input: field });
  }
}

export function hasProto(input: unknown): boolean {
  return isObject(input) && Object.hasOwn(input, PROTO);
}

export type Shape = Record<string, z.ZodType>;

export interface StructOptions {
  description?: string | undefined;
  /** The schema of the fields that are not listed. Without it, they are refused. */
  others?: (() => Schema) | undefined;
  /** It is no refinement, because Zod refuses to `pick` from an object that has one. */
  validation?: (() => ValueValidation) | undefined;
  /** Fields that the interface requires and the server does not. Their schemas keep the interface's type. */
  mayLack?: readonly string[] | "all" | undefined;
  atomic?: boolean | undefined;
}

export interface StructDefinition extends z.core.$ZodObjectDef<Shape> {
  /** What the struct was made from. Zod's `pick`, `extend` and the like pass it on to their results. */
  original: StructOptions & { shape: () => Shape };
}

function once<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => {
    built ??= build();
    return built;
  };
}

/** Takes out the fields that came to nothing, and the issues of those that may. */
function dropUnset(payload: Payload, input: Fields, mayLack: ReadonlySet<string>): void {
  const output = payload.value as Fields;
  for (const name in input) if (input[name] === null && output[name] === undefined) delete output[name];
  let kept = 0;
  for (const issue of payload.issues) {
    const name = issue.path?.[0] as string;
    if (mayLack.has(name) && ownValue(input, name) == null) delete output[name];
    else payload.issues[kept++] = issue;
  }
  payload.issues.length = kept;
}

export function isOriginal({ shape, original }: StructDefinition, name: string): boolean {
  return shape[name] === original.shape()[name];
}

/** Once a field is picked out or replaced, the object is no longer the one that the validation speaks of. */
export function validationOf(definition: StructDefinition): ValueValidation | undefined {
  const { validation, shape } = definition.original;
  return validation && Object.keys(shape()).every((name) => isOriginal(definition, name)) ? validation() : undefined;
}

export function mayLackOf(definition: StructDefinition): Set<string> {
  const { mayLack = [], shape } = definition.original;
  return new Set((mayLack === "all" ? Object.keys(shape()) : mayLack).filter((name) => isOriginal(definition, name)));
}

const KubernetesStruct = /*#__PURE__*/ subclass<z.ZodObject, StructDefinition>(
  "KubernetesStruct",
  z.ZodObject,
  (schema, definition) => {
    const { catchall } = definition;
    const validator = once(() => {
      const validation = validationOf(definition);
      return validation && validatorOf(validation);
    });
    const mayLack = once(() => mayLackOf(definition));
    const hasInheritedName = once(() => Object.keys(definition.shape).some((name) => name in Object.prototype));
    beforeParsing(schema, (input) =>
      isObject(input) && hasInheritedName() ? Object.assign(Object.create(null), input) : input,
    );
    afterParsing(schema, (payload, input) => {
      if (!isObject(input)) return;
      const isKept = hasProto(input) && catchall?._zod.def.type !== "never";
      const protoSchema = ownValue(definition.shape, PROTO) ?? (isKept ? catchall : undefined);
      if (protoSchema) keepProto(payload, input, protoSchema);
      dropUnset(payload, input, mayLack());
      const validate = payload.issues.length === 0 && validator();
      if (validate) addIssues(payload, validate);
    });
  },
);

/** Its fields are built on first use, so that order and recursion do not matter. */
export function struct<Data>(fields: () => Record<string, Schema>, options: StructOptions = {}): ObjectSchema<Data> {
  const { description, others } = options;
  const shape = once(fields as () => Shape);
  const schema = new KubernetesStruct({
    type: "object",
    get shape() {
      return shape();
    },
    catchall: others ? z.lazy(() => asZod(others())) : z.never(),
    original: { ...options, shape },
  });
  if (description) z.globalRegistry.add(schema, { description });
  return schema as unknown as ObjectSchema<Data>;
}
