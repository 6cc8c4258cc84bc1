// How helm's functions pass values on. One that is not named here is taken to use all that it is given.
import { ANY, type Shape, type ShapeStore, type Shapes, textsOf, UNKNOWN, union } from "./shapes.js";

/** More texts than this count as any text. */
const MAX_TEXTS = 16;

const KEEPS_FORM = /^(?:to(?:Pretty|Raw)?(?:Yaml|Json)(?:Pretty)?|toString|trim|n?indent|required)$/;
const ONLY_TESTS = /^(?:not|empty|len|kindIs|kindOf|typeIs|typeIsLike|typeOf|eq|ne|all|any|fail)$/;
const KEEPS_ITEMS = /^(?:rest|initial|reverse|uniq|compact|without|slice|sortAlpha|values)$/;

function put(targets: Shapes, keys: Shapes = [], shapes: Shapes = []): Shapes {
  for (const target of targets) for (const key of textsOf(keys)) target.put(key, shapes);
  return targets;
}

/** `pieces` has the texts that each part may be. */
function joined(pieces: string[][], args: Shapes[], store: ShapeStore): Shapes {
  const texts = pieces.reduce(
    (heads, tails) =>
      heads.length * tails.length > MAX_TEXTS ? [ANY] : heads.flatMap((head) => tails.map((tail) => head + tail)),
    [""],
  );
  const [, ...templates] = store.derived(args.flat());
  return union(texts.map(store.text, store), templates);
}

/** `site` tells this call from others, and from itself in a template that is given something else. */
export function callFunction(word: string, args: Shapes[], site: string, store: ShapeStore): Shapes {
  const [first = [], second = [], third = []] = args;
  const last = args.at(-1) ?? [];
  const name = word.replace(/^must(\w)/, (_, initial) => initial.toLowerCase());
  const made = (): Shape => store.made(site);
  const itemsOf = (shapes: Shapes): Shapes => store.lookUp(shapes, [ANY]);
  const follow = (from: Shapes, keys: Shapes[]): Shapes =>
    keys.reduce((shapes, key) => store.lookUp(shapes, textsOf(key)), from);
  if (KEEPS_FORM.test(name)) return last;
  if (ONLY_TESTS.test(name)) return [UNKNOWN];
  if (KEEPS_ITEMS.test(name)) return [made().put(ANY, itemsOf(first))];
  if (/^(?:default|coalesce|and|or)$/.test(name)) return union(...args);
  if (/^from(?:Yaml|Json)/.test(name)) return last.includes(UNKNOWN) ? [...last, made()] : last;
  switch (name) {
    case "ternary":
      return union(first, second);
    case "unset":
      return first;
    case "deepCopy":
    case "omit":
      return [made().mergeWith(first)];
    case "merge":
    case "mergeOverwrite":
      for (const target of first) target.mergeWith(args.slice(1).flat());
      return union(...args);
    case "keys":
      itemsOf(args.flat());
      return [made().put(ANY, store.keysOf(args.flat()))];
    case "concat":
      return [made().put(ANY, itemsOf(args.flat()))];
    case "append":
    case "prepend":
    case "push":
      return [made().put(ANY, union(itemsOf(first), second))];
    case "list":
    case "tuple":
    case "dict": {
      const whole = args.length > 0 ? store.made(name + args.map((arg) => arg.map(({ id }) => id)).join(" ")) : made();
      for (const [index, arg] of args.entries())
        if (name !== "dict") whole.put(String(index), arg);
        else if (index % 2 === 1) put([whole], args[index - 1], arg);
      return [whole];
    }
    case "set":
      return put(first, second, third);
    case "pick":
      for (const key of args.slice(1)) put([made()], key, follow(first, [key]));
      return [made()];
    case "first":
    case "last":
      return itemsOf(first);
    case "hasKey":
      follow(first, [second]);
      return [UNKNOWN];
    case "get":
    case "index":
      return follow(first, args.slice(1));
    case "dig":
      return union(follow(last, args.slice(0, -2)), args.at(-2) ?? []);
    case "pluck":
      return [made().put(ANY, follow(args.slice(1).flat(), [first]))];
    case "split":
    case "splitList": {
      const [separator = ANY, ...others] = textsOf(first);
      if (others.length > 0 || separator.includes(ANY)) return store.derived(second);
      const pieces = textsOf(second).flatMap((text) => (text.includes(ANY) ? ANY : text.split(separator)));
      return [made().put(ANY, union(pieces.map(store.text, store), store.templatesOf(second)))];
    }
    case "print":
      return joined(args.map(textsOf), args, store);
    case "printf": {
      const [format = ANY, ...others] = textsOf(first);
      const pieces = format.split(/(%[^a-z%]*[a-z])/i).map((piece, index) => {
        if (index % 2 === 0) return [piece];
        return /^%[sv]$/.test(piece) ? textsOf(args[(index + 1) / 2] ?? []) : [ANY];
      });
      return joined(others.length > 0 ? [[ANY]] : pieces, args, store);
    }
    default:
      return store.derived(args.flat());
  }
}
