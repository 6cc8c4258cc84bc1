// Writes the table from which `kubekinds serve` decodes protobuf. Its shape is in packages/kubekinds/src/serve/protobuf-types.ts.
import { type ApiPackage, type GoField, goFieldsOf, minorOf, type Schema } from "@kubekinds/codegen/internal";

interface Message {
  [number: number]: Message | object;
}

function typeOf({ $ref, type, format }: Schema, packageName: string): string | undefined {
  if ($ref) return $ref.startsWith("#") ? packageName + $ref : $ref;
  // A list in a map is a message of its own.
  if (type === "array") return "strings";
  if (type === "integer") return format === "int32" ? "int32" : "int64";
  return format === "byte" ? "bytes" : type;
}

function fieldOf(name: string, schema: Schema, { pointer, written }: GoField, packageName: string): object {
  const { items, additionalProperties: values, since, until } = schema;
  return {
    name,
    type: typeOf(items ?? values ?? schema, packageName),
    holder: items ? "list" : values && "map",
    keepsZero: pointer || written || undefined,
    wrapped: (pointer && !!(items ?? values)) || undefined,
    since: since && minorOf(since),
    until: until && minorOf(until),
  };
}

function messageOf(apiPackage: ApiPackage, typeName: string): Message {
  const message: Message = {};
  for (const [name, history] of goFieldsOf(apiPackage, typeName)) {
    const schema = apiPackage.types[typeName]?.properties?.[name];
    const field = history.at(-1) as GoField;
    let holder = message;
    for (const number of field.numbers.slice(0, -1)) {
      holder[number] ??= {};
      holder = holder[number] as Message;
    }
    if (schema) holder[field.numbers.at(-1) ?? 0] = fieldOf(name, schema, field, apiPackage.name);
  }
  return message;
}

export function protobufMessages(packages: readonly ApiPackage[]): object {
  const messages: Record<string, Message> = {};
  const kinds: Record<string, string> = {};
  for (const apiPackage of packages.filter(({ go }) => go)) {
    for (const [typeName, { kind, properties }] of Object.entries(apiPackage.types)) {
      const ref = `${apiPackage.name}#${typeName}`;
      if (properties) messages[ref] = messageOf(apiPackage, typeName);
      if (kind) kinds[`${kind.apiVersion} ${kind.kind}`] = ref;
    }
  }
  return { kinds, messages };
}
