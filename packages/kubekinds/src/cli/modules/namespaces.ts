// What an import gives, whether the file is an ES module, CommonJS, or one that was compiled from the first to the second.
import { types } from "node:util";
import type { Named } from "@kubekinds/interfaces/loader";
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

/**
 * A namespace as an ES module has it: in the order of its names, and not to be changed. In CommonJS a misspelt import
 * would be undefined, and a set would drop it in silence.
 */
export function viewOf(namespace: Fields, specifier: string, named: Named, isInCircle: boolean): Fields {
  return new Proxy(namespace, {
    get(_, name: string) {
      // TypeScript does not declare a default export ahead, as it does the others.
      const isNeeded = named === "all" || (name === "default" && (named === "default" || isInCircle));
      if (name in namespace || name === "then" || !isNeeded) return namespace[name];
      const what = name === "default" ? "default export" : `export "${name}"`;
      throw new ModuleError(`"${specifier}" has no ${what}${isInCircle ? " yet, in this circle of imports" : ""}`);
    },
    set(_, name) {
      throw new ModuleError(`"${String(name)}" is imported, and cannot be assigned to`);
    },
    ownKeys: () => Reflect.ownKeys(namespace).sort((a, b) => (String(a) < String(b) ? -1 : 1)),
  });
}

/** TypeScript starts each export as undefined, where an ES module refuses to read one too early. */
export function guardUntilAssigned(exports: Fields, exempt: string[], constants: string[]): void {
  for (const name of Object.keys(exports)) {
    if (exports[name] !== undefined || exempt.includes(name)) continue;
    let assigned: { value: unknown } | undefined;
    Object.defineProperty(exports, name, {
      get() {
        if (assigned) return assigned.value;
        throw new ModuleError(`"${name}" is used before it has a value, as happens in a circle of imports`);
      },
      set(value) {
        if (assigned && constants.includes(name))
          throw new ModuleError(`"${name}" is a constant, and cannot be assigned to`);
        assigned = { value };
      },
    });
  }
}

/** Gives what does each `export *` of one module. Its own exports come first, and of two others neither does. */
export function starExporter(exports: Fields): (namespace: Fields) => void {
  const sources = new Map<string, Fields[]>();
  return (namespace) => {
    for (const name of Object.keys(namespace)) {
      sources.get(name)?.push(namespace);
      if (name === "default" || Object.hasOwn(exports, name)) continue;
      const all = [namespace];
      sources.set(name, all);
      const get = (): unknown => {
        if (new Set(all.map((source) => source[name])).size === 1) return namespace[name];
        throw new ModuleError(`two files that "export *" passes on have an export "${name}"; rename one`);
      };
      Object.defineProperty(exports, name, { enumerable: true, get });
    }
  };
}
