// What an import gives, whether the file is an ES module, CommonJS, or one that was compiled from the first to the second.
import { types } from "node:util";
import type { Fields } from "@kubekinds/runtime/internal";
import { ModuleError } from "./failure.js";

/** What `import * as` gives for a module of either sort. */
export function namespaceOf(exports: unknown): Fields {
  const isCompiled = (exports as Fields | undefined)?.__esModule;
  if (types.isModuleNamespaceObject(exports) || isCompiled) return exports as Fields;
  return { ...(exports as Fields), default: exports };
}

/** Node finds only some of the names of a CommonJS package, and its default is all of them. */
export function withCommonJsNames(namespace: Fields, isCommonJs: boolean): Fields {
  if (!isCommonJs) return namespaceOf(namespace);
  const exports = namespace.default as Fields | undefined;
  return { default: exports, ...namespace, ...exports, ...(!exports?.__esModule && { default: exports }) };
}

/** In CommonJS a misspelt import is undefined, and a set would drop it in silence. */
export function byName(namespace: Fields, specifier: string): Fields {
  return new Proxy(namespace, {
    get(_, name: string) {
      if (name in namespace || name === "then") return namespace[name];
      throw new ModuleError(`"${specifier}" has no ${name === "default" ? "default export" : `export "${name}"`}`);
    },
  });
}
