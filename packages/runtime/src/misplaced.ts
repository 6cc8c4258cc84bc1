// An unknown field is often a known one at the wrong indentation. Validators hold no table of their neighbours' fields,
// so a second pass finds that out: it checks a copy in which each unknown field also stands at the places around it.
import { formatField, type Issue, type PathSegment } from "./issue.js";
import { NAMES } from "./levels.js";
import { isObject, valueAt } from "./plain.js";
import { applyRepairs } from "./repair.js";
import { type Repair, Report, type Step } from "./report.js";

/** At most this many unknown fields are tried, each at this many places, which keeps the work linear. */
const MOST_TRIED = 12;
/** A key that no type has. A place that accepts it is a map, which would accept the unknown field as well. */
const NO_FIELD = "";

/** Where a field may belong: in the objects before it (nearest first), in those after it, or one level out. */
function placesAround(root: unknown, path: PathSegment[]): PathSegment[][] {
  const key = path.at(-1) as string;
  const home = path.slice(0, -1);
  const owner = valueAt(root, home);
  if (!isObject(owner)) return [];
  const keys = Object.keys(owner);
  const index = keys.indexOf(key);
  const beside = [...keys.slice(0, index).reverse(), ...keys.slice(index + 1)].slice(0, MOST_TRIED).map((name) => {
    const value = owner[name];
    return Array.isArray(value) ? [...home, name, value.length - 1] : [...home, name];
  });
  const around = home.length > 0 ? [home.slice(0, typeof home.at(-1) === "number" ? -2 : -1)] : [];
  return [...beside, ...around].filter((place) => {
    const value = valueAt(root, place);
    return isObject(value) && !Object.hasOwn(value, key);
  });
}

/** Adds to the message of an unknown field where it would be known. */
export function hintAtMisplacedFields({ strayFields = [], root, release, custom }: Report, check: Step<unknown>): void {
  const strays = strayFields
    .slice(0, MOST_TRIED)
    .map((issue): [Issue, PathSegment, PathSegment[][]] => [
      issue,
      issue.path.at(-1) ?? "",
      placesAround(root, issue.path),
    ]);
  const trials = strays.flatMap(([, key, places]) =>
    places.flatMap((place) => [key, NO_FIELD].map((name): Repair => [[...place, name], null])),
  );
  if (trials.length === 0) return;
  const trial = new Report(applyRepairs(root, trials), {}, release, custom);
  trial.level = NAMES;
  check(trial.root, trial);
  // Past the limit on issues, the trial no longer tells which places refuse a field.
  if (trial.tally?.omitted) return;
  const refused = new Set(trial.issues.map(({ field }) => field));
  const refuses = (place: PathSegment[], key: PathSegment): boolean => refused.has(formatField([...place, key]));
  for (const [issue, key, places] of strays) {
    const place = places.find((path) => refuses(path, NO_FIELD) && !refuses(path, key));
    if (!place) continue;
    const depth = issue.path.length - 1;
    issue.message +=
      place.length > depth
        ? ` here; indent it under ${formatField(place.slice(depth))}`
        : ` here; move it out to ${formatField(place) || "the top level"}`;
  }
}
