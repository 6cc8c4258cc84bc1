// Reads from the types themselves which fields `Stored` says are present, and tries to get objects back without them.
import { join } from "node:path";
import ts from "typescript";
import { readExamples, readManifests } from "../../tools/conformance/src/manifests.js";
import { ROOT, SNAPSHOTS } from "./paths.js";

/** By field. A claim's `name` is that of the interface and the field, wherever the interface appears. */
type Claims = Map<string, { name?: string; below: Claims }>;
type Send = (method: string, path: string, body?: unknown) => Promise<{ status: number; body }>;

export const KINDS = SNAPSHOTS.flatMap(({ name, types }) =>
  Object.entries(types).flatMap(([type, { kind }]) => (kind?.plural ? { ...kind, from: `@kubekinds/${name}`, type } : [])),
);

export function readClaims(kinds = KINDS): Map<(typeof KINDS)[number], Claims> {
  const file = join(ROOT, "test/claims.ts");
  const text = kinds.map(
    ({ from, type }) => `{ let pair: [import("@kubekinds/runtime").Stored<import("${from}").${type}>, import("${from}").I${type}]; }`,
  );
  const options = { strict: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es2023.d.ts"], types: [] };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (path) => (path === file ? text.join("\n") : readFile(path));
  const program = ts.createProgram([file], options, host);
  const checker = program.getTypeChecker();
  const inner = (type) => {
    const value = checker.getNonNullableType(type);
    return value.getNumberIndexType() && checker.isArrayType(value) ? inner(value.getNumberIndexType()) : value;
  };
  const isOptional = ({ flags }) => !!(flags & ts.SymbolFlags.Optional);
  const compare = (stored, data): Claims => {
    const claims: Claims = new Map();
    if (stored === data) return claims;
    const [values, dataValues] = [stored, data].map((type) => type.getStringIndexType());
    if (values && dataValues) claims.set("*", { below: compare(inner(values), inner(dataValues)) });
    for (const field of checker.getPropertiesOfType(data)) {
      const storedField = checker.getPropertyOfType(stored, field.name);
      const name = isOptional(field) && !isOptional(storedField) ? `${field.declarations[0].parent.name?.text}.${field.name}` : undefined;
      const below = compare(...[storedField, field].map((symbol) => inner(checker.getTypeOfSymbol(symbol))));
      if (name || below.size > 0) claims.set(field.name, { name, below });
    }
    return claims;
  };
  const pairs = program.getSourceFile(file).statements.map(({ statements: [{ declarationList }] }) =>
    checker.getTypeArguments(checker.getTypeAtLocation(declarationList.declarations[0])),
  );
  return new Map(kinds.map((kind, index) => [kind, compare(...pairs[index])]));
}

/** Each claim about an object that is there in the value. */
export function* places(claims: Claims, value, path = []) {
  if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* places(claims, item, [...path, index]);
  else if (value && typeof value === "object") {
    for (const [field, { name, below }] of claims) {
      for (const key of field === "*" ? Object.keys(value) : [field]) {
        if (name) yield { name, path: [...path, key], found: value[key] };
        yield* places(below, value[key], [...path, key]);
      }
    }
  }
}

/** The object with each claimed field left out, and with its zero value. */
function* variants(claims: Claims, object, tried: Set<string>) {
  for (const { name, path, found } of places(claims, object)) {
    const place = `${object.apiVersion} ${object.kind} ${name}`;
    if (found === undefined || tried.has(place) || name.startsWith("IObjectMeta.")) continue;
    tried.add(place);
    for (const replacement of [undefined, Array.isArray(found) ? [] : { string: "", number: 0, boolean: false, object: {} }[typeof found]]) {
      const copy = structuredClone(object);
      path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = replacement;
      yield JSON.parse(JSON.stringify(copy));
    }
  }
}

// Once stored, these would make a server call the hosts that they name.
const DRY_RUN_ONLY = /^(admissionregistration|apiregistration)\./;
const groupOf = (apiVersion: string) => apiVersion.replace(/[^/]*$/, "");

/** Gives the claims that some answer bore out, and the places at which one was wrong. */
export async function tryClaims(allClaims: ReturnType<typeof readClaims>, send: Send) {
  const [held, wrong, tried] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const [examples, statuses] = await Promise.all([readExamples(), readManifests([join(ROOT, "tools/conformance/sequences/statuses.yaml")])]);
  for (const [{ apiVersion, kind, plural, namespaced }, claims] of allClaims) {
    const prefix = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
    const judge = (object, isDryRun = false) => {
      for (const { name, path, found } of places(claims, object)) {
        if (found != null) held.add(name);
        else if (!isDryRun || name !== "IObjectMeta.resourceVersion") wrong.add(`${apiVersion} ${kind} ${path.join(".")}`);
      }
    };
    const write = async (method: string, path: string, object, isDryRun: boolean) => {
      const { status, body } = await send(method, isDryRun ? `${path}?dryRun=All` : path, object);
      if (status < 300 && body.kind === kind) judge(body, isDryRun);
      return status < 300 ? body : undefined;
    };
    const ofKind = (objects) => objects.filter((object) => object.kind === kind && groupOf(object.apiVersion) === groupOf(apiVersion));
    const collection = `${prefix}${namespaced ? "/namespaces/default" : ""}/${plural}`;
    for (const example of ofKind(examples)) {
      const object = { ...example, apiVersion, metadata: { ...example.metadata, namespace: undefined } };
      if (!(await write("POST", collection, object, true))?.metadata?.uid) continue;
      for (const variant of variants(claims, object, tried)) await write("POST", collection, variant, true);
      const stored = !DRY_RUN_ONLY.test(apiVersion) && !object.spec?.conversion?.webhook && (await write("POST", collection, object, false));
      if (!stored) continue;
      const path = `${collection}/${stored.metadata.name}`;
      for (const { status } of ofKind(statuses)) {
        const changed = { ...stored, status };
        for (const variant of [changed, ...variants(claims, changed, tried)]) await write("PUT", `${path}/status`, variant, true);
      }
    }
    // A list also has the server's own objects, and those that were written in another version.
    for (const item of (await send("GET", `${prefix}/${plural}`)).body.items ?? []) judge(item);
  }
  return { held, wrong: [...wrong] };
}

export function namesIn(claims: Claims): string[] {
  return [...claims.values()].flatMap(({ name, below }) => [...(name ? [name] : []), ...namesIn(below)]);
}
