// The one module that depends on Ajv's internals, for which its version is pinned.
import { Ajv, type CodeGen } from "ajv";
import { _Code } from "ajv/dist/compile/codegen/code.js";
import standalone from "ajv/dist/standalone/index.js";

interface FunctionNode {
  nodes: unknown[];
}

/**
 * Ajv opens and closes each validator with the bookkeeping for its own errors, which would be a fifth of a bundle and
 * is never read. So the opening is cleared, and the close is left to land in a copy of the function's node.
 */
function writeWholeBody(gen: CodeGen, body: string): void {
  const open = (gen as unknown as { _nodes: [root: unknown, validator: FunctionNode] })._nodes;
  const [, validator] = open;
  validator.nodes = [];
  gen.code(new _Code(body));
  open[1] = Object.assign(Object.create(Object.getPrototypeOf(validator)), validator, { nodes: [] });
}

/**
 * Compiles one schema per name, whose only keyword writes the compact form of a Kubernetes type, and returns Ajv's
 * standalone code for them all.
 */
export function compileStandalone(bodies: ReadonlyMap<string, string>, format: "esm" | "cjs"): string {
  const ajv = new Ajv({
    meta: false,
    validateSchema: false,
    // Only in ES5 mode is a validator's second parameter a plain one, which can carry our report.
    code: { source: true, es5: true, esm: format === "esm", lines: true },
  });
  ajv.addKeyword({
    keyword: "kubernetesType",
    schemaType: "string",
    code: ({ gen, schema }) => writeWholeBody(gen, bodies.get(schema) as string),
  });
  for (const name of bodies.keys()) ajv.addSchema({ kubernetesType: name }, name);
  return standalone.default(ajv, Object.fromEntries([...bodies.keys()].map((name) => [name, name])));
}
