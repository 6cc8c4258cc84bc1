import type { Unknown } from "@kubekinds/cluster/internal";
import type { Fields } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../../documents/input-text.js";

/** One source of a release's values. Later ones go over earlier ones. */
export type ValuesLayer =
  /** A path that `SourceFiles` holds. */
  | { file: string }
  /** `unknowns` are the places that hold a stand-in. */
  | { values: Fields; originOf(path: Path): Origin | undefined; unknowns?: readonly Unknown[]; isSecret?: boolean }
  /** As helm's flag of that name takes it, as in `a.b[0]=c`. */
  | { flag: "set" | "set-string"; argument: string; origin: Origin | undefined; isSecret?: boolean }
  /** Values that cannot be read here, such as those of an encrypted Secret: any at all, or the one at a path. */
  | { unknown: Path; reason: string };
