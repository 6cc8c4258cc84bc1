import type { EmitTarget } from "../target.js";
import { compileValidators } from "./compile.js";

export interface ValidatorScript {
  /** The body of a function whose parameters are `exports` and the imports' local names. */
  code: string;
  imports: [specifier: string, name: string, localName: string][];
}

/** A package's validators as plain data, to be evaluated with no file written. */
export function emitValidatorScript(target: EmitTarget): ValidatorScript {
  const { scope, code } = compileValidators(target, "cjs");
  const imports = [...scope.imports].flatMap(([specifier, names]) =>
    [...names].map(([name, localName]): [string, string, string] => [specifier, name, String(localName)]),
  );
  return { code, imports };
}
