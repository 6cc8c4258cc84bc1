// Zod's objects and records, mended for keys that are users' text: Zod drops `__proto__` in silence, and takes an
// inherited `constructor` for a field.
import { isObject, ownValue, setOwn } from "@kubekinds/runtime/internal";
import * as z from "zod";
import { checkDemands, type Demands } from "./demands.js";
import { subclass } from "./subclass.js";

type OptionalSchema<Data> = z.ZodType<
  Data,
  Data,
  z.core.$ZodTypeInternals<Data, Data> & { optin: "optional"; optout: "optional" }
>;

type ShapeOf<Data> = {
  [Name in keyof Data as string extends Name ? never : Name]-?: Partial<Pick<Data, Name>> extends Pick<Data, Name>
    ? OptionalSchema<Exclude<Data[Name], undefined>>
    : z.ZodType<Data[Name], Data[Name]>;
};

/** A Zod object whose fields have the types of an interface. */
export type ObjectSchema<Data> = z.ZodObject<ShapeOf<Data>, string extends keyof Data ? z.core.$loose : z.core.$strict>;

export type Shape = Record<string, z.ZodType>;

export interface ObjectDefinition extends z.core.$ZodObjectDef<Shape> {
  /**
   * A CRD's demands on the object as a whole, and the fields that they speak of. They are no refinement, because Zod
   * refuses to `pick` from an object that has one.
   */
  whole?: { demands: () => Demands; shape: () => Shape };
}

type Payload = z.core.ParsePayload;

const PROTO = "__proto__";

function afterParsing(schema: z.ZodType, finish: (payload: Payload, input: unknown) => void): void {
  const { parse } = schema._zod;
  schema._zod.parse = (payload, context) => {
    const input = payload.value;
    const finished = (result: Payload): Payload => {
      finish(result, input);
      return result;
    };
    const result = parse(payload, context);
    return result instanceof Promise ? result.then(finished) : finished(result);
  };
}

function keepProto(payload: Payload, input: unknown, schema: z.core.$ZodType): void {
  if (!isObject(input) || payload.value === input) return;
  const field = ownValue(input, PROTO);
  const { data, error } = z.safeParse(schema, field);
  if (field !== undefined && !error) setOwn(payload.value as object, PROTO, data);
  for (const { path, message } of error?.issues ?? []) {
    payload.issues.push({ code: "custom", path: [PROTO, ...path], message, input: field });
  }
}

function hasProto(input: unknown): boolean {
  return isObject(input) && Object.hasOwn(input, PROTO);
}

function once<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => {
    built ??= build();
    return built;
  };
}

const KubernetesObject = /*#__PURE__*/ subclass<z.ZodObject, ObjectDefinition>(
  "KubernetesObject",
  z.ZodObject,
  (schema, definition) => {
    const { whole, catchall } = definition;
    const hasInheritedName = once(() => Object.keys(definition.shape).some((name) => name in Object.prototype));
    // Once a field is picked out or replaced, the object is no longer the one that the demands speak of.
    const isWhole = once(() =>
      Object.entries(whole?.shape() ?? {}).every(([key, was]) => definition.shape[key] === was),
    );
    const { parse } = schema._zod;
    schema._zod.parse = (payload, context) => {
      if (isObject(payload.value) && hasInheritedName()) {
        payload.value = Object.assign(Object.create(null), payload.value);
      }
      return parse(payload, context);
    };
    afterParsing(schema, (payload, input) => {
      const isKept = hasProto(input) && catchall?._zod.def.type !== "never";
      const protoSchema = ownValue(definition.shape, PROTO) ?? (isKept ? catchall : undefined);
      if (protoSchema) keepProto(payload, input, protoSchema);
      if (whole && payload.issues.length === 0 && isWhole()) checkDemands(payload, whole.demands());
    });
  },
);

const KubernetesMap = /*#__PURE__*/ subclass<z.ZodRecord>("KubernetesMap", z.ZodRecord, (schema, definition) => {
  afterParsing(schema, (payload, input) => hasProto(input) && keepProto(payload, input, definition.valueType));
});

/** Without `others`, unknown fields are refused. */
export function object<Data>(
  fields: () => Shape,
  others?: () => z.ZodType,
  demands?: () => Demands,
): ObjectSchema<Data> {
  const shape = once(fields);
  return new KubernetesObject({
    type: "object",
    get shape() {
      return shape();
    },
    catchall: others ? z.lazy(others) : z.never(),
    whole: demands && { demands: once(demands), shape },
  }) as unknown as ObjectSchema<Data>;
}

export function map(valueType: z.ZodType): z.ZodType {
  return new KubernetesMap({ type: "record", keyType: z.string(), valueType });
}
