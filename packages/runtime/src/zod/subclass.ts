import * as z from "zod";

/**
 * Any Zod schema, as generated code passes it. To prove that one of ours is a `z.ZodType`, the compiler would work out
 * the type of all its fields, in every project that holds the code.
 */
export type Schema = object;

export function asZod(schema: Schema): z.ZodType {
  return schema as z.ZodType;
}

export type Payload = z.core.ParsePayload;

/** Calls `finish` with the result of each parse and its input, before the schema's checks run. */
export function afterParsing(schema: z.ZodType, finish: (payload: Payload, input: unknown) => void): void {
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

/** Has the schema parse what `prepare` makes of each input. */
export function beforeParsing(schema: z.ZodType, prepare: (input: unknown) => unknown): void {
  const { parse } = schema._zod;
  schema._zod.parse = (payload, context) => {
    payload.value = prepare(payload.value);
    return parse(payload, context);
  };
}

/** A kind of schema that Zod takes for `base`, and that its copies (`.pick`, `.optional`, …) stay. */
export function subclass<Base extends z.ZodType, Definition extends Base["_zod"]["def"] = Base["_zod"]["def"]>(
  name: string,
  base: z.core.$constructor<Base>,
  adapt: (schema: Base, definition: Definition) => void,
): z.core.$constructor<Base, Definition> {
  return z.core.$constructor<Base, Definition>(name, (schema: Base, definition: Definition) => {
    base.init(schema, definition);
    adapt(schema, definition);
  });
}
