import { didYouMean, nearest, ownValue, type RuleContext } from "@kubekinds/runtime/internal";
import { ZONES_BY_AREA } from "./zone-names.js";

/** `Intl` cannot be used for this: it ignores case, and knows names such as "PST" that Go's `LoadLocation` does not. */
function isTimeZone(name: string): boolean {
  const slash = name.lastIndexOf("/") + 1;
  const places = ownValue(ZONES_BY_AREA, name.slice(0, slash)) as string | undefined;
  return !!places && !name.includes(" ") && ` ${places} `.includes(` ${name.slice(slash)} `);
}

export function timeZone(name: string, context: RuleContext): void {
  // The server reads its host's time zone database, which may repeat every zone in these two folders.
  if (isTimeZone(name.replace(/^(posix|right)\//, ""))) return;
  const zones = Object.entries(ZONES_BY_AREA).flatMap(([area, places]) =>
    places.split(" ").map((place) => area + place),
  );
  context.invalid(
    "",
    name,
    `be a name in the IANA database, such as "Europe/Paris"${didYouMean(nearest(name, zones))}`,
  );
}
