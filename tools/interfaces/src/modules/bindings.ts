// How a module's own variables are declared, which decides when an export may be read and written.
import ts from "typescript";

function namesIn(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? namesIn(element.name) : []));
}

/** Those at the top, and each `var` in a block. */
function variablesIn(node: ts.Node): ts.VariableDeclaration[] {
  if (ts.isFunctionLike(node) || ts.isExpression(node) || ts.isModuleDeclaration(node)) return [];
  if (ts.isVariableDeclarationList(node)) {
    const isAtTop = ts.isVariableStatement(node.parent) && ts.isSourceFile(node.parent.parent);
    return isAtTop || !(node.flags & ts.NodeFlags.BlockScoped) ? [...node.declarations] : [];
  }
  const found: ts.VariableDeclaration[][] = [];
  node.forEachChild((child) => void found.push(variablesIn(child)));
  return found.flat();
}

export function exportedConstants(file: ts.SourceFile): string[] {
  return variablesIn(file)
    .filter(
      (each) => ts.getCombinedModifierFlags(each) & ts.ModifierFlags.Export && each.parent.flags & ts.NodeFlags.Const,
    )
    .flatMap(({ name }) => namesIn(name));
}

/** The names that may be read before anything is assigned to them: those of a `var`, and of a `let` with no value. */
export function namesThatStartUndefined(file: ts.SourceFile): string[] {
  const locals = variablesIn(file)
    .filter(({ initializer, parent }) => !initializer || !(parent.flags & ts.NodeFlags.BlockScoped))
    .flatMap(({ name }) => namesIn(name));
  const aliases = file.statements
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause }) => (exportClause && ts.isNamedExports(exportClause) ? exportClause.elements : []))
    .filter(({ propertyName }) => propertyName && locals.includes(propertyName.text));
  return [...locals, ...aliases.map(({ name }) => name.text)];
}
