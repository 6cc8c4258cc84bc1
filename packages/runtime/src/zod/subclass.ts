import * as z from "zod";

/** A kind of schema that Zod takes for `base`, and that its copies (`.pick`, `.optional`, …) stay. */
export function subclass<Schema extends z.ZodType, Definition extends Schema["_zod"]["def"] = Schema["_zod"]["def"]>(
  name: string,
  base: z.core.$constructor<Schema>,
  adapt: (schema: Schema, definition: Definition) => void,
): z.core.$constructor<Schema, Definition> {
  return z.core.$constructor<Schema, Definition>(name, (schema: Schema, definition: Definition) => {
    base.init(schema, definition);
    adapt(schema, definition);
  });
}
