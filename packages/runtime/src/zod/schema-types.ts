// The declared types of the generated schemas. They are worked out from the interfaces, and only for the fields that a
// program reads, so declarations stay small and quick to check.
import type * as z from "zod";

/** The schema of a named type that is no object, such as `Quantity`. */
export type ValueSchema<Data> = z.ZodType<Data, Data>;

/** A Zod object whose fields have the types of an interface. */
export type ObjectSchema<Data> = z.ZodObject<ShapeOf<Data>, string extends keyof Data ? z.core.$loose : z.core.$strict>;

type ShapeOf<Data> = {
  [Name in keyof Data as string extends Name ? never : Name]-?: Partial<Pick<Data, Name>> extends Pick<Data, Name>
    ? z.ZodOptional<SchemaOf<Exclude<Data[Name], undefined>>>
    : SchemaOf<Data[Name]>;
};

type ObjectMembers = Exclude<keyof z.ZodObject, keyof z.ZodType>;

/** It parses to the interface itself. As a `z.ZodObject` it would parse to a copy, worked out to the last field. */
type NestedSchema<Data> = ValueSchema<Data> & Pick<ObjectSchema<Data>, ObjectMembers>;

/** A map, and a union with a list, are no Zod objects. */
type ObjectLikeSchema<Data> = [Extract<Data, unknown[]>] extends [never]
  ? [string, keyof ShapeOf<Data>] extends [keyof Data, never]
    ? ValueSchema<Data>
    : NestedSchema<Data>
  : ValueSchema<Data>;

/** Each type is the other. */
type IsExactly<Data, Wide> = [Data, Wide] extends [Wide, Data] ? true : false;

type SchemaOf<Data> =
  IsExactly<Data, string> extends true
    ? z.ZodString
    : IsExactly<Data, number> extends true
      ? z.ZodNumber
      : IsExactly<Data, boolean> extends true
        ? z.ZodBoolean
        : [Data] extends [(infer Item)[]]
          ? z.ZodArray<SchemaOf<Item>>
          : [Data] extends [object]
            ? ObjectLikeSchema<Data>
            : ValueSchema<Data>;
