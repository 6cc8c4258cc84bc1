// A compiled custom kind as plain data, and how to make it run. Nothing here loads the generator.
import type { ValidatorScript } from "@kubekinds/codegen/internal/compile";
import type { Kind } from "@kubekinds/runtime";
import { defineKind, type KindFacts, type Validator, withPrevious } from "@kubekinds/runtime/internal";

export interface KindScript extends ValidatorScript {
  kinds: { apiVersion: string; kind: string; validator: string; facts: KindFacts }[];
}

/** All that compiled validators import. They are written out so that a bundler finds them. */
const MODULES: Record<string, () => Promise<Record<string, unknown>>> = {
  "@kubekinds/apimachinery/internal": () => import("@kubekinds/apimachinery/internal"),
  "@kubekinds/crd-runtime": () => import("@kubekinds/crd-runtime"),
  "@kubekinds/runtime/internal": () => import("@kubekinds/runtime/internal"),
};

/** Node resolves the specifier again at every import(), which takes longer than running a script. */
const modules: Map<string, Record<string, unknown> | undefined> = new Map();

export async function runScript({ code, imports, kinds }: KindScript): Promise<Kind[]> {
  for (const [specifier] of imports) if (!modules.has(specifier)) modules.set(specifier, await MODULES[specifier]?.());
  const validators: Record<string, Validator> = {};
  const run = new Function("exports", ...imports.map(([, , localName]) => localName), code);
  run(validators, ...imports.map(([specifier, name]) => modules.get(specifier)?.[name]));
  return kinds.map(({ apiVersion, kind, validator, facts }) => {
    const root: Validator = (value, report) => withPrevious(value, report, validators[validator] as Validator);
    return defineKind(apiVersion, kind, root, facts);
  });
}
