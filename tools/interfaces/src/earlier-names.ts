// Reads back the names in a types.ts that any release wrote, so that the next run can keep them. Nothing else records them.

import type { EarlierNames } from "@kubekinds/codegen/internal";
import ts from "typescript";

/** The first of the file's own types that a node mentions, without the `I`. */
function ownTypeIn(node: ts.Node): string | undefined {
  const name = ts.isTypeReferenceNode(node) && ts.isIdentifier(node.typeName) ? node.typeName.text : "";
  return /^I[A-Z]/.test(name) ? name.slice(1) : ts.forEachChild(node, ownTypeIn);
}

function fieldsOf({ members }: ts.InterfaceDeclaration): Map<string, ts.TypeNode> {
  const fields = members.filter(ts.isPropertySignature);
  return new Map(fields.flatMap(({ name, type }) => (type && "text" in name ? [[name.text, type]] : [])));
}

function textOf(node: ts.TypeNode | undefined): string | undefined {
  return node && ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal) ? node.literal.text : undefined;
}

export function readEarlierNames(text: string): EarlierNames {
  const { statements } = ts.createSourceFile("types.ts", text, ts.ScriptTarget.Latest);
  const interfaces = new Map(
    statements.filter(ts.isInterfaceDeclaration).map((node) => [node.name.text.slice(1), fieldsOf(node)]),
  );
  const ownNames = new Map<string, string>();
  const aliases = new Map<string, string[]>();
  for (const { name, type } of statements.filter(ts.isTypeAliasDeclaration)) {
    const own = ts.isTypeReferenceNode(type) && ownTypeIn(type);
    if (!own) continue;
    ownNames.set(name.text.slice(1), own);
    aliases.set(own, [...(aliases.get(own) ?? []), name.text.slice(1)]);
  }
  // A nested object may look like a kind, as a reference to one does. But a field holds it, and only a List holds a kind.
  const held = new Set(
    [...interfaces.values()].flatMap((fields) =>
      textOf(fields.get("kind")) && fields.has("items") ? [] : [...fields.values()].map(ownTypeIn),
    ),
  );
  const kinds = new Map(
    [...interfaces].flatMap(([name, fields]) => (held.has(name) ? [] : [[textOf(fields.get("kind")), name]])),
  );
  return ([kind, ...fields]) => {
    let used = kinds.get(kind);
    for (const field of fields) {
      const type = used && interfaces.get(ownNames.get(used) ?? used)?.get(field);
      used = type ? ownTypeIn(type) : undefined;
    }
    if (!used) return undefined;
    const own = ownNames.get(used) ?? used;
    return [used, own, ...(aliases.get(own) ?? [])];
  };
}
