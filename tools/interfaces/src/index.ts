// Writes a package's types.ts. openapi-typescript turns each named type into a syntax tree, fields and all, and
// TypeScript prints it.
import {
  type EmitTarget,
  GENERATED_NOTICE,
  type LoweredType,
  lowerPackage,
  type TypeSchema,
  TypeSchemas,
  typeComment,
} from "@kubekinds/codegen/internal";
import type { GlobalContext, SchemaObject } from "openapi-typescript";
// The package's index also loads a linter for OpenAPI, which would all be bundled.
import transformSchemaObject from "openapi-typescript/dist/transform/schema-object.mjs";
import ts from "typescript";

export { readEarlierNames } from "./earlier-names.js";

const { factory } = ts;

function nameAndComment(property: ts.PropertySignature, schema: TypeSchema): ts.PropertySignature {
  const { name = "", comment } = schema["x-field"] ?? {};
  const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : factory.createStringLiteral(name);
  const field = factory.createPropertySignature(undefined, key, property.questionToken, property.type);
  return comment
    ? ts.addSyntheticLeadingComment(field, ts.SyntaxKind.MultiLineCommentTrivia, comment.slice(2, -2), true)
    : field;
}

const CONTEXT = {
  defaultNonNullable: false,
  emptyObjectsUnknown: true,
  discriminators: { objects: {}, refsHandled: [] },
  injectFooter: [],
  // A reference keeps its name, which may be in another package. The library's own would be `components["schemas"][…]`.
  transform: ({ "x-type": name }: TypeSchema) => (name ? factory.createTypeReferenceNode(name) : undefined),
  transformProperty: nameAndComment,
  postTransform: (node: ts.TypeNode) =>
    ts.isTypeLiteralNode(node) ? ts.setEmitFlags(node, ts.EmitFlags.SingleLine) : undefined,
} as unknown as GlobalContext;

/** Fields and an index signature come as an intersection of two literals, and an object with neither as a `Record`. */
function membersOf(node: ts.TypeNode): readonly ts.TypeElement[] {
  if (ts.isIntersectionTypeNode(node)) return node.types.flatMap(membersOf);
  return ts.isTypeLiteralNode(node) ? node.members : [];
}

function declaration(type: LoweredType, schemas: TypeSchemas): ts.Node {
  const node = transformSchemaObject(schemas.of(type) as SchemaObject, { path: "#", ctx: CONTEXT });
  const exported = [factory.createModifier(ts.SyntaxKind.ExportKeyword)];
  return type.decodeAs === "struct"
    ? factory.createInterfaceDeclaration(exported, `I${type.title}`, undefined, undefined, membersOf(node))
    : factory.createTypeAliasDeclaration(exported, `I${type.title}`, undefined, node);
}

export function emitInterfaces(target: EmitTarget): string {
  const schemas = new TypeSchemas(target);
  const printer = ts.createPrinter({ newLine: ts.NewLineKind.LineFeed });
  const file = ts.createSourceFile("types.ts", "", ts.ScriptTarget.Latest);
  const declarations = lowerPackage(target.apiPackage, target.library).map(({ name, type }) => {
    // The printer indents by four spaces.
    const text = printer.printNode(ts.EmitHint.Unspecified, declaration(type, schemas), file).replace(/^ {4}/gm, "  ");
    const aliases = type.aliases?.map((alias) => `export type I${alias} = I${name};\n`) ?? [];
    return `${typeComment(type)}${text}\n${aliases.join("")}`;
  });
  return [`// ${GENERATED_NOTICE}`, ...[...schemas.imports].sort(), "", ...declarations].join("\n");
}
