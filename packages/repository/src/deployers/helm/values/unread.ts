// Warns of values that no template reads under any values. Each is then taken out, and helm must render the same.
import { didYouMean, formatField, isObject, nearest, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../../documents/input-text.js";
import type { OutputIssue } from "../../deployer.js";
import { TemplateError } from "../../go-template/template-error.js";
import { documentsIn, type SourceFiles } from "../../source-files.js";
import type { RenderedRelease } from "./chart.js";
import { Reads } from "./reads.js";
import { entriesOf, ReleaseValues } from "./release-values.js";
import { OTHER_KEY, type Shape } from "./shapes.js";
import { isReadByAny, mayBeShared, noteReads } from "./shared-layers.js";

const MAX_RENDERINGS = 24;
const MAX_SUSPECTS = 500;

interface Place {
  path: Path;
  shape: Shape;
  /** At or above it, templates look for keys that they take from somewhere else. */
  isOpen: boolean;
}

/** The maps that templates come to, and in them the keys that they do not. */
function survey({ shape, path, isOpen: isBelowOpen }: Place, maps: Place[], unread: Place[]): void {
  if (shape.isUsedWhole) return;
  const isOpen = isBelowOpen || shape.asked.has(OTHER_KEY);
  maps.push({ path, shape, isOpen });
  // A subchart is there though nothing gives it values.
  for (const [key, entry] of shape.entries)
    if (valueAt(shape.value, [key]) === undefined) maps.push({ path: [...path, key], shape: entry, isOpen });
  for (const [key, value] of entriesOf(shape.value)) {
    const entry = shape.entries.get(String(key));
    if (entry) survey({ shape: entry, path: [...path, key], isOpen }, maps, unread);
    // Of a map in which no key is looked for, it may matter that it has any.
    else if (value !== null && typeof key === "string" && shape.asked.size > 0)
      unread.push({ path: [...path, key], shape, isOpen });
  }
}

function isSubsequence(short: Path, long: Path): boolean {
  return long.reduce<number>((found, key) => found + Number(short[found] === key), 0) === short.length;
}

/** A like key beside it, or the same key further up or down. */
function meantBy({ path, shape }: Place, maps: readonly Place[]): string | undefined {
  const [key, above] = [String(path.at(-1)), path.slice(0, -1)];
  const isThere = (map: Shape, name: string): boolean => valueAt(map.value, [name]) !== undefined;
  const like = nearest(
    key,
    [...shape.asked]
      .filter((name) => name !== OTHER_KEY)
      .sort((a, b) => Number(isThere(shape, b)) - Number(isThere(shape, a))),
  );
  const distance = (map: Place): number =>
    Math.abs(map.path.length - above.length) - Number(isThere(map.shape, key)) / 2;
  const [moved] = maps
    .filter((map) => map.shape.asked.has(key) && (isSubsequence(map.path, above) || isSubsequence(above, map.path)))
    .sort((a, b) => distance(a) - distance(b));
  return like ?? (moved && formatField([...moved.path, key]));
}

function isDeclared(schema: unknown, root: unknown, path: Readonly<Path>, seen: Set<unknown> = new Set()): boolean {
  if (!isObject(schema) || seen.has(schema)) return false;
  const [key, ...rest] = path;
  if (key === undefined) return true;
  seen.add(schema);
  const own = typeof key === "number" ? schema.items : valueAt(schema.properties, [key]);
  const target = typeof schema.$ref === "string" && valueAt(root, schema.$ref.split("/").slice(1));
  return (
    isDeclared(own ?? (rest.length > 0 && schema.additionalProperties), root, rest) ||
    [target, schema.allOf, schema.anyOf, schema.oneOf].flat().some((each) => isDeclared(each, root, path, seen))
  );
}

/** Such a key may be there only to give other places their text. */
function holdsAnchor(origin: Origin): boolean {
  const view = "manifest" in origin ? origin.manifest.view : undefined;
  if (!view || !("manifest" in origin)) return false;
  const { text } = view.document.source;
  const { start, exact } = view.map.locate([...origin.manifest.path, ...origin.path]);
  const indent = start - text.lastIndexOf("\n", start) - 1;
  const next = new RegExp(`\\n {0,${indent}}(?:[^\\s#-]|$)`, "g");
  next.lastIndex = start;
  // What an alias brings is shared with other places, which may read it.
  return !exact || /[\s[{,]&[\w-]+\s/.test(`${text.slice(start, next.exec(text)?.index)}\n`);
}

/** Those whose absence changes nothing. Random texts, the order of objects and checksums do not count. */
async function withoutEffect<Suspect extends Place>(
  suspects: Suspect[],
  release: RenderedRelease,
  values: ReleaseValues,
): Promise<Suspect[]> {
  const linesOf = (text: string | undefined): string[] => text?.replace(/\b[\da-f]{40,}\b/g, "").split("\n") ?? [];
  const without = async (some: Suspect[]): Promise<string[]> =>
    linesOf(await release.renderWith(values.layersWith(some.map(({ path }) => ({ path, value: undefined })))));
  const before = linesOf(release.text);
  let [control, renderings]: [Set<string> | undefined, number] = [undefined, 0];
  async function sift(some: Suspect[]): Promise<Suspect[]> {
    if (some.length === 0 || ++renderings > MAX_RENDERINGS) return [];
    const after = await without(some);
    const kept = new Set(after);
    const lost = before.filter((line) => !kept.has(line));
    if (after.length === before.length && lost.length > 0) control ??= new Set(await without([]));
    if (after.length === before.length && !lost.some((line) => control?.has(line))) return some;
    const half = some.length >> 1;
    return half === 0 ? [] : [...(await sift(some.slice(0, half))), ...(await sift(some.slice(half)))];
  }
  return sift(suspects);
}

export async function unreadValues(release: RenderedRelease, sources: SourceFiles): Promise<OutputIssue[]> {
  const values = new ReleaseValues(release, sources);
  const [maps, unread]: [Place[], Place[]] = [[], []];
  let reads: Reads;
  try {
    reads = new Reads(values);
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof TemplateError)) throw error;
    noteReads(values.setters, [], sources);
    return [];
  }
  survey({ shape: reads.values, path: [], isOpen: false }, maps, unread);
  const unreadPaths = unread.map(({ path }) => path);
  noteReads(values.setters, unreadPaths, sources);
  const schemas = values.charts.map(({ folder, scope }) => {
    const text = unread.length > 0 ? release.texts.get(`${folder}values.schema.json`) : undefined;
    return { scope, schema: documentsIn(text ?? "")[0]?.value };
  });
  const hasUnknown = release.layers.some((layer) => "unknown" in layer);
  // A key that is not known may be any that the chart reads.
  const standIns = release.layers.flatMap(
    (layer) => ("values" in layer && layer.unknowns?.flatMap(({ words }) => words ?? [])) || [],
  );
  const suspects = unread.slice(0, MAX_SUSPECTS).flatMap((place) => {
    const { path } = place;
    const setter = values.setterOf(path);
    const origin = setter?.chart?.folder ? undefined : values.originOf(path, true);
    if (!origin || holdsAnchor(origin) || standIns.some((word) => path.join().includes(word))) return [];
    const isInSchema = ({ scope, schema }: (typeof schemas)[number]): boolean =>
      scope.every((key, index) => path[index] === key) && isDeclared(schema, schema, path.slice(scope.length));
    const meant = meantBy(place, maps);
    // Values that are not seen here, as those of the chart's other releases, may name it or read it through tpl.
    const isOpen = place.isOpen || (reads.usesTpl && (hasUnknown || setter?.chart));
    const isLikeAnother = !!nearest(String(path.at(-1)), place.shape.asked);
    // A chart of Applications may hand its own values on, whole.
    const mayBeRead = (isOpen || origin.refine) && !isLikeAnother;
    if (mayBeRead || schemas.some(isInSchema)) return [];
    const name = setter?.isSecret ? "a value of this Secret" : `the value ${formatField(path)}`;
    const isMoot = (isAllBuilt: boolean): boolean =>
      isReadByAny(setter, path, sources) || (!isAllBuilt && !isLikeAnother && mayBeShared(setter, release.origin));
    return { ...place, issue: { origin, message: `the chart never reads ${name}${didYouMean(meant)}`, isMoot } };
  });
  const sure = await withoutEffect(suspects, release, values);
  return sure.map(({ issue }) => ({ code: "unknown-field", severity: "warning", ...issue }));
}
