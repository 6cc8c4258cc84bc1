// Helm would fetch or read any document that a values.schema.json refers to. So it is given one that has them all in it,
// and whose every reference starts with #.
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import { NotBuilt } from "../deployer.js";

const REFERENCES = ["$ref", "$dynamicRef", "$recursiveRef"];
/** Helm has these built in. */
const DIALECT = /^https?:\/\/json-schema\.org\/(?:draft-0[467]\/|draft\/(?:2019-09|2020-12)\/)?schema#?$/;
/** Where helm takes a schema with no id to be. */
const NO_ID = "file:///values.schema.json";
const MAX_DOCUMENTS = 200;

/** Undefined if the document cannot be had. */
export type SchemaLoader = (url: string) => Promise<Buffer | undefined>;

function parse(bytes: Buffer | undefined): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

function urlOf(reference: unknown, base: string): [document: string, fragment: string] | undefined {
  if (typeof reference !== "string") return undefined;
  const [address = "", fragment = ""] = reference.split(/#(.*)/s);
  return [address && URL.canParse(address, base) ? new URL(address, base).href : address || base, fragment];
}

/** A chart often has the documents that its schema names by URL: one with that id, or one that lies beside such a one. */
export function schemasAmong(files: ReadonlyMap<string, Buffer>): (url: string) => Buffer | undefined {
  const ids = [...files.keys()].flatMap((path) => {
    const id = path.endsWith("values.schema.json") && (parse(files.get(path)) as Fields | undefined)?.$id;
    return typeof id === "string" ? { id: id.replace(/#$/, ""), path } : [];
  });
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
  return (url) =>
    ids
      .filter(({ id }) => url.startsWith(folderOf(id)))
      .map(({ id, path }) => files.get(id === url ? path : folderOf(path) + url.slice(folderOf(id).length)))
      .find(Boolean);
}

/** Undefined if it refers to a document that cannot be had. */
export async function closedSchema(bytes: Buffer, load: SchemaLoader): Promise<string | undefined> {
  const root = parse(bytes);
  if (root === undefined) throw new NotBuilt("invalid", "a values.schema.json of the chart is not JSON");
  const documents: unknown[] = [];
  /** For each URL, the pointer to it from the list of documents. */
  const pointers = new Map<string, string>();
  const references: { holder: Fields; key: string; target: [string, string] }[] = [];

  function visit(node: unknown, base: string, pointer: string): void {
    if (typeof node !== "object" || node === null) return;
    const holder = node as Fields;
    const idKey = ["$id", "id"].find((key) => typeof holder[key] === "string" && !/^#/.test(holder[key]));
    const own = (idKey && urlOf(holder[idKey], base)?.[0]) || base;
    if (!pointers.has(own)) pointers.set(own, pointer);
    const before = references.length;
    for (const [key, value] of Object.entries(holder)) {
      const target = REFERENCES.includes(key) && urlOf(value, own);
      if (target) references.push({ holder, key, target });
      else visit(value, own, `${pointer}/${encodeURIComponent(key.replaceAll("~", "~0").replaceAll("/", "~1"))}`);
    }
    if (typeof holder.$schema === "string" && !DIALECT.test(holder.$schema)) delete holder.$schema;
    // With no reference below it, an id changes nothing, and may be a part of a value in an enum.
    if (references.length === before) return;
    for (const key of ["$id", "id"]) if (typeof holder[key] === "string" && !/^#/.test(holder[key])) delete holder[key];
  }

  function add(document: unknown, url: string): void {
    pointers.set(url, `/${documents.push(document) - 1}`);
    visit(document, url, `/${documents.length - 1}`);
  }

  try {
    add(root, NO_ID);
    // The list grows as documents are added.
    for (const { target } of references) {
      const [url] = target;
      if (pointers.has(url)) continue;
      const document = /^https?:/.test(url) && documents.length < MAX_DOCUMENTS ? parse(await load(url)) : undefined;
      if (document === undefined) return undefined;
      add(document, url);
    }
    const isAlone = documents.length === 1;
    for (const { holder, key, target } of references) {
      const [url, fragment] = target;
      const pointer = pointers.get(url) as string;
      const isAnchor = /^[^/]/.test(fragment);
      holder[key] = `#${isAnchor ? "" : isAlone ? pointer.slice("/0".length) : `/definitions${pointer}`}${fragment}`;
    }
    if (isAlone) return JSON.stringify(root);
    const $schema = documents.filter(isObject).find((document) => document.$schema)?.$schema;
    return JSON.stringify({ $schema, allOf: [{ $ref: "#/definitions/0" }], definitions: { ...documents } });
  } catch (error) {
    // It is nested too deeply to walk, or has a key that is no Unicode.
    if (error instanceof RangeError || error instanceof URIError) return undefined;
    throw error;
  }
}
