// The verdicts on which we are known to differ from the server. The seeded runs fail on any other, however rare.
import { describeVerdicts, flowYaml } from "./report.js";
import type { Group, Tally } from "./tally.js";

interface KnownDisagreement {
  type: "missed" | "falsely refused";
  kinds: RegExp;
  /** Matches the cause as the explorer's report prints it. */
  cause: RegExp;
  reason: string;
}

const KNOWN: KnownDisagreement[] = [
  {
    type: "missed",
    kinds: /^PodCertificateRequest$/,
    cause: /^spec\.proofOfPossession: Invalid value/,
    reason: "Verifying a signature needs cryptography, which browsers offer only asynchronously.",
  },
  {
    type: "missed",
    kinds: /./,
    cause: /^: an item has no merge key/,
    reason:
      "kubectl cannot patch a list in a manifest's status whose item lacks the merge key. We leave the status aside.",
  },
  {
    type: "missed",
    kinds: /./,
    cause: /^: strconv\.ParseUint: parsing/,
    reason: "A resourceVersion that is no number is not refused in every kind of request.",
  },
];

function isKnown({ type, kinds, cause }: Group): boolean {
  return KNOWN.some(
    (known) => known.type === type && known.cause.test(cause) && [...kinds].every((kind) => known.kinds.test(kind)),
  );
}

/** Each wrong verdict that is not known, with its smallest case. */
export function unknownDisagreements(tally: Tally): string[] {
  return tally
    .groups()
    .filter((group) => (group.type === "missed" || group.type === "falsely refused") && !isKnown(group))
    .map(({ type, cause, count, smallest }) =>
      [`${type} ${count} times: ${cause}`, ...describeVerdicts(smallest), flowYaml(smallest.manifest)].join("\n"),
    );
}
