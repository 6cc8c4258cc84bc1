// Reads from the types themselves which fields `Stored` says are present, and tries to get objects back without them.
import { join } from "node:path";
import ts from "typescript";
import { readExamples, readManifests } from "../../tools/conformance/src/manifests.js";
import { ROOT, SNAPSHOTS } from "./paths.js";

/** By field. A claim's `name` is that of the interface and the field, wherever the interface appears. */
type Claims = Map<string, { name?: string; below: Claims }>;
type Kind = { apiVersion: string; kind: string; plural: string; namespaced?: boolean; from: string; type: string };
type Send = (method: string, path: string, body?: unknown) => Promise<{ status: number; body }>;

// To list ComponentStatuses makes a server call its components.
const KINDS = SNAPSHOTS.flatMap(({ name, types }) =>
  Object.entries(types).flatMap(([type, { kind }]) =>
    kind?.plural && type !== "ComponentStatus" ? { ...kind, from: `@kubekinds/${name}`, type } : [],
  ),
);

export function readClaims(kinds: Kind[] = KINDS): Map<Kind, Claims> {
  const file = join(ROOT, "test/claims.ts");
  const text = kinds.map(
    ({ from, type }) =>
      `{ let pair: [import("@kubekinds/runtime").Stored<import("${from}").${type}>, import("${from}").I${type}]; }`,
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
      const name =
        isOptional(field) && !isOptional(storedField)
          ? `${field.declarations[0].parent.name?.text}.${field.name}`
          : undefined;
      const below = compare(...[storedField, field].map((symbol) => inner(checker.getTypeOfSymbol(symbol))));
      if (name || below.size > 0) claims.set(field.name, { name, below });
    }
    return claims;
  };
  const pairs = program
    .getSourceFile(file)
    .statements.map(({ statements: [{ declarationList }] }) =>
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
    for (const replacement of [
      undefined,
      Array.isArray(found) ? [] : { string: "", number: 0, boolean: false, object: {} }[typeof found],
    ]) {
      const copy = structuredClone(object);
      path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = replacement;
      yield JSON.parse(JSON.stringify(copy));
    }
  }
}

/** Once stored, these would make a server call the hosts that they name. */
const callsOut = ({ apiVersion, spec }) =>
  /^(admission|api)registration\./.test(apiVersion) || spec?.conversion?.webhook;
const groupOf = (apiVersion: string) => apiVersion.replace(/[^/]*$/, "");

/** Gives the claims that some answer bore out, and the places at which one was wrong. */
export async function tryClaims(allClaims: Map<Kind, Claims>, send: Send, examples: object[]) {
  const [held, wrong, tried] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const statuses = await readManifests([join(ROOT, "tools/conformance/sequences/statuses.yaml")]);
  const steps = [...allClaims].map(([{ apiVersion, kind, plural, namespaced }, claims]) => {
    const prefix = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
    // In a namespace of its own, a quota refuses no other kind.
    const collection = `${prefix}${namespaced ? `/namespaces/${plural}` : ""}/${plural}`;
    const ofKind = (all) =>
      all.filter((object) => object.kind === kind && groupOf(object.apiVersion) === groupOf(apiVersion));
    const objects = ofKind(examples).map((example) => ({
      ...example,
      apiVersion,
      metadata: { ...example.metadata, namespace: undefined },
    }));
    const judge = (object, isDryRun = false) => {
      for (const { name, path, found } of places(claims, object)) {
        if (found != null) held.add(name);
        else if (!isDryRun || name !== "IObjectMeta.resourceVersion")
          wrong.add(`${apiVersion} ${kind} ${path.join(".")}`);
      }
    };
    const dryRun = async (method: string, path: string, object) => {
      for (const body of [object, ...variants(claims, object, tried)]) {
        const answer = await send(method, `${path}?dryRun=All`, body);
        if (answer.status < 300 && answer.body.kind === kind) judge(answer.body, true);
      }
    };
    const store = async (object) => {
      const { status: code, body } = await send("POST", collection, object);
      if (code >= 300 || body.kind !== kind) return;
      judge(body);
      for (const { status } of ofKind(statuses))
        await dryRun("PUT", `${collection}/${body.metadata?.name}/status`, { ...body, status });
      const spec = { ...body.spec, ephemeralContainers: [{ name: "debug", image: "pause" }] };
      if (kind === "Pod")
        await dryRun("PUT", `${collection}/${body.metadata.name}/ephemeralcontainers`, { ...body, spec });
    };
    return [
      () =>
        namespaced &&
        send("POST", "/api/v1/namespaces", { apiVersion: "v1", kind: "Namespace", metadata: { name: plural } }),
      async () => {
        for (const object of objects) await dryRun("POST", collection, object);
      },
      async () => {
        for (const object of objects) if (!callsOut(object)) await store(object);
      },
      // A list also has the server's own objects, and those that were written in another version.
      async () => {
        for (const item of (await send("GET", `${prefix}/${plural}`)).body.items ?? []) judge(item);
      },
    ];
  });
  // A stored object has taken its name in every version, so each step is done for all kinds before the next.
  for (const index of steps[0].keys()) for (const ofOneKind of steps) await ofOneKind[index]();
  return { held, wrong: [...wrong] };
}

export async function shippedExamples(): Promise<object[]> {
  return [...(await readExamples()), ...(await readManifests([join(ROOT, "test/support/bare-objects.yaml")]))];
}

export function namesIn(claims: Claims): string[] {
  return [...claims.values()].flatMap(({ name, below }) => [...(name ? [name] : []), ...namesIn(below)]);
}
