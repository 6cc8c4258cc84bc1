import { type FunctionDeclaration, type Node, type Program, parse, type Statement } from "acorn";
import { literal } from "../literal.js";
import { type EmitTarget, GENERATED_NOTICE, validatorName } from "../target.js";
import { compileValidators } from "./ajv.js";
import { REPORT } from "./code.js";

// Ajv wraps each validator in bookkeeping for its own errors, and exports it through an alias. Ours report to their
// second parameter instead, so all that is dead weight: it adds to every bundle, and `validate0.errors = …` is a side effect.

type Edit = [start: number, end: number, text: string];

const AJVS_VARIABLE = /^(vErrors|errors|schema\d+)$/;

function isBookkeeping(node: Program["body"][number]): boolean {
  // This one unpacks the context that Ajv expects in the second parameter.
  if (node.type === "IfStatement") return node.test.type === "Identifier" && node.test.name === String(REPORT);
  if (node.type === "ExpressionStatement") return node.directive !== undefined;
  if (node.type !== "VariableDeclaration") return node.type === "EmptyStatement";
  return node.declarations.every(({ id }) => id.type === "Identifier" && AJVS_VARIABLE.test(id.name));
}

/** Ajv's own `return` comes after ours. */
function deadStatements({ body }: FunctionDeclaration): Statement[] {
  const end = body.body.findIndex(({ type }) => type === "ReturnStatement");
  return body.body.filter((statement, index) => index > end || isBookkeeping(statement));
}

/** Takes Ajv's standalone ES module. Each validator comes out as `export function name(data, report)`. */
export function stripBookkeeping(code: string): string {
  const names: Node[] = [];
  const { body } = parse(code, {
    ecmaVersion: "latest",
    sourceType: "module",
    onToken: (token) => token.type.label === "name" && names.push(token as unknown as Node),
  });
  const edits: Edit[] = [];
  const remove = ({ start, end }: Node): number => edits.push([start, /\s/.test(code.charAt(end)) ? end + 1 : end, ""]);
  const renamed = new Map([[String(REPORT), "report"]]);
  for (const node of body) {
    if (node.type === "FunctionDeclaration") {
      edits.push([node.start, node.start, "export "]);
      deadStatements(node).forEach(remove);
    } else if (node.type === "ExportNamedDeclaration" && node.declaration?.type === "VariableDeclaration") {
      for (const { id, init } of node.declaration.declarations) {
        if (id.type === "Identifier" && init?.type === "Identifier") renamed.set(init.name, id.name);
      }
      remove(node);
    } else if (isBookkeeping(node)) remove(node);
  }
  for (const { start, end } of names) {
    const name = renamed.get(code.slice(start, end));
    if (name) edits.push([start, end, name]);
  }
  let [result, done] = ["", 0];
  // A removal comes before the names inside it, which are then passed over.
  for (const [start, end, text] of edits.sort((a, b) => a[0] - b[0])) {
    if (start >= done) [result, done] = [result + code.slice(done, start) + text, end];
  }
  return result + code.slice(done);
}

/** A package's validators as the text of a JavaScript module, with what the user should be warned of. */
export function emitValidators(target: EmitTarget): { code: string; warnings: string[] } {
  const { scope, code } = compileValidators(target, "esm");
  const imports = [...scope.imports].map(([specifier, names]) => {
    const bindings = [...names].map(([name, local]) => (name === String(local) ? name : `${name} as ${local}`));
    return `import { ${bindings.sort().join(", ")} } from ${literal(specifier)};`;
  });
  return {
    code: [`// ${GENERATED_NOTICE}`, ...imports, stripBookkeeping(code), ""].join("\n"),
    warnings: [...scope.warnings],
  };
}

export function emitValidatorDeclarations({ apiPackage }: EmitTarget): string {
  const declarations = Object.keys(apiPackage.types).map(
    (name) => `export declare const ${validatorName(name)}: Validator;`,
  );
  return ['import type { Validator } from "@kubekinds/runtime/internal";', ...declarations, ""].join("\n");
}
