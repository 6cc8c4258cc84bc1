// An unknown field is often a known one at the wrong indentation. Validators hold no table of their neighbours' fields,
// so a second pass finds that out: it checks a copy in which each unknown field also stands at the places around it.
import { formatField, type Issue, type PathSegment } from "./issue.js";
import { type Fields, isObject, ownValue } from "./plain.js";
import { applyRepairs } from "./repair.js";
import { NAMES, type Repair, Report, type Step } from "./report.js";
import { UNKNOWN_FIELD } from "./shape/faults.js";

/** Of unknown fields, and of places for each. It keeps the work linear. */
const MOST_TRIED = 12;
/** Only an object with fixed fields refuses this key. A map takes any, so it proves nothing. */
const NO_FIELD = "";

function valueAt(root: unknown, path: PathSegment[]): unknown {
  return path.reduce((value, key) => ownValue(value as Fields | undefined, key as string), root);
}

/** The objects beside a field, nearest first and those before it foremost, and then the object around its own. */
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
export function hintAtMisplacedFields({ issues, root, release, custom }: Report, check: Step<unknown>): void {
  const strays = issues
    .filter(({ message }) => message === UNKNOWN_FIELD)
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
