// An object on its way through kustomize, in which each field knows what wrote it. Only places are taken from it: the
// values that are checked are those that kustomize printed.
import { textAt } from "@kubekinds/cluster/internal";
import { isObject, ownValue } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { below, type Written } from "./written.js";

/** The fields by which an item of a list is found, most telling first. */
const MERGE_KEYS = ["mountPath", "containerPort", "devicePath", "port", "name", "ip", "topologyKey"];
/** In the built-in kinds, a patch adds to these lists. It replaces any other. */
const MERGED_LISTS =
  /^(?:(?:c|initC|ephemeralC)ontainers|env|ports|volume(?:s|Mounts|Devices)|imagePullSecrets|secrets|hostAliases|topologySpreadConstraints|schedulingGates|resourceClaims|webhooks|matchConditions|variables|finalizers)$/;

export class Draft {
  /** What wrote its key, if that is not what wrote its value. */
  key: Written | undefined;
  /** The patches that took fields away. */
  readonly removed: Map<string, Written> = new Map();
  #children: Map<string | number, Draft> | undefined;

  /** `turn` is higher for what kustomize does later. Of a list or a mapping, `value` is only how it started. */
  constructor(
    readonly from: Written,
    readonly turn: number,
    readonly value: unknown = from.value,
  ) {}

  get isList(): boolean {
    return Array.isArray(this.value);
  }

  get children(): Map<string | number, Draft> {
    const { value, from, turn } = this;
    const keys = (): Path => (Array.isArray(value) ? [...value.keys()] : isObject(value) ? Object.keys(value) : []);
    this.#children ??= new Map(keys().map((key) => [key, new Draft(below({ ...from, value }, key), turn)]));
    return this.#children;
  }

  get items(): Draft[] {
    return this.isList ? [...this.children.values()] : [];
  }

  set items(items: Draft[]) {
    this.#children = new Map(items.entries());
  }

  at(...path: Path): Draft | undefined {
    return path.reduce<Draft | undefined>((draft, key) => draft?.children.get(key), this);
  }

  /** The mappings on the way are made, as written by `key`. */
  set(path: Path, draft: Draft, key: Written = draft.from): void {
    const [first, ...rest] = path;
    if (first === undefined) return;
    const old = this.children.get(first);
    if (rest.length === 0) draft.key = old ? (old.key ?? old.from) : key;
    const holder = old && typeof old.value === "object" && old.value ? old : new Draft(key, draft.turn, {});
    this.children.set(first, rest.length === 0 ? draft : holder);
    holder.set(rest, draft, key);
  }

  remove(key: string, by: Written): void {
    this.children.delete(key);
    this.removed.set(key, by);
  }

  /** The item that is the same as one of a patch or of the output, which may have another index. */
  findItem(item: unknown, index?: number): Draft | undefined {
    const key = isObject(item) ? MERGE_KEYS.find((name) => ownValue(item, name) != null) : undefined;
    const here = index === undefined ? undefined : this.children.get(index);
    if (isObject(item) && !key) return here;
    const isSame = (other: Draft | undefined): boolean =>
      key ? other?.at(key)?.value === (item as Record<string, unknown>)[key] : other?.value === item;
    return isSame(here) ? here : (this.items.find(isSame) ?? here);
  }

  /** A strategic merge patch. Kustomize knows how to merge the lists of only the built-in kinds. */
  merge(patch: Written, turn: number, isBuiltIn: boolean): void {
    for (const [key, value] of Object.entries(patch.value ?? {})) {
      const [old, field] = [this.children.get(key), below(patch, key)];
      const directive = textAt(value, "$patch");
      if (value === null || directive === "delete") this.remove(key, field);
      else if (isObject(value) && isObject(old?.value) && directive !== "replace") old?.merge(field, turn, isBuiltIn);
      else if (Array.isArray(value) && old?.isList && isBuiltIn && MERGED_LISTS.test(key)) old.#mergeList(field, turn);
      // A patch repeats the key of an item only to find it.
      else if (!MERGE_KEYS.includes(key) || old?.value !== value) this.children.set(key, new Draft(field, turn));
    }
  }

  #mergeList(patch: Written, turn: number): void {
    const items = new Draft(patch, turn).items;
    const directiveOf = (item: Draft): string | undefined => textAt(item.value, "$patch");
    if (items.some((item) => directiveOf(item) === "replace" && item.children.size === 1)) this.items = [];
    const found = new Set<Draft | undefined>();
    const merged = items.flatMap((item) => {
      const old = this.findItem(item.value);
      found.add(old);
      if (directiveOf(item) === "delete" || (directiveOf(item) && item.children.size === 1)) return [];
      if (!old || directiveOf(item) === "replace") return [item];
      if (isObject(item.value)) old.merge(item.from, turn, true);
      return [old];
    });
    // Kustomize puts the patch's items first.
    this.items = [...merged, ...this.items.filter((item) => !found.has(item))];
  }

  /** One operation of a JSON patch. */
  operate(operation: Written, turn: number): void {
    const op = textAt(operation.value, "op");
    const placeOf = (field: string): [Draft | undefined, string] => {
      const steps = (textAt(operation.value, field) ?? "").split("/").slice(1);
      const keys = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
      const last = keys.pop() ?? "";
      return [keys.reduce<Draft | undefined>((draft, key) => (draft ? draft.#child(key) : draft), this), last];
    };
    const pointer = below(operation, "path");
    const [source, sourceKey] = placeOf("from");
    const moved = source ? source.#child(sourceKey) : undefined;
    if (op === "move" && source) source.#splice(sourceKey, 1, undefined, pointer);
    const draft =
      op === "move" && moved
        ? moved
        : op === "copy"
          ? new Draft(moved?.from ?? pointer, turn, moved?.value)
          : new Draft(below(operation, "value"), turn);
    const [holder, key] = placeOf("path");
    if (holder && op !== "test")
      holder.#splice(key, op === "remove" || op === "replace" ? 1 : 0, op === "remove" ? undefined : draft, pointer);
  }

  #child(key: string): Draft | undefined {
    return this.isList ? this.items.at(Number(key)) : this.children.get(key);
  }

  #splice(key: string, count: number, draft: Draft | undefined, by: Written): void {
    if (draft) draft.key = by;
    if (this.isList)
      this.items = this.items.toSpliced(
        key === "-" ? this.children.size : Number(key),
        count,
        ...(draft ? [draft] : []),
      );
    else if (draft) this.children.set(key, draft);
    else this.remove(key, by);
  }
}
