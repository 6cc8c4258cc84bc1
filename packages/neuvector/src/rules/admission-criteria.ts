// What each criterion of an admission rule compares, and how.

export interface Comparison {
  /** Absent if any operator is allowed. */
  operators?: string[];
  /** Absent if any text is allowed. */
  values?: string[] | "number";
  subCriteria?: Comparisons;
}

export type Comparisons = Record<string, Comparison>;

function each(names: string, comparison: Comparison): Comparisons {
  return Object.fromEntries(names.split(" ").map((name) => [name, comparison]));
}

const CVE_COUNTS =
  "cveCriticalCount cveCriticalWithFixCount cveHighCount cveHighCountNoCritical cveHighWithFixCount cveHighWithFixCountNoCritical cveMediumCount";

export function comparisonsOf(action: "allow" | "deny"): Comparisons {
  const anyOf = ["containsAny", "notContainsAny"];
  const sets = [...anyOf, "containsAll", "containsOtherThan"];
  const patterns = ["regex", "!regex"];
  const flag: Comparison = { operators: ["="], values: ["true", "false"] };
  const common: Comparisons = {
    ...each("image imageRegistry namespace", { operators: anyOf }),
    ...each("annotations cveNames envVars labels modules mountVolumes", { operators: sets }),
    ...each("envVarSecrets imageCompliance imageScanned imageSigned runAsPrivileged runAsRoot", flag),
    imageVerifiers: { operators: [...anyOf, "containsAll"] },
    user: { operators: [...anyOf, ...patterns] },
    userGroups: { operators: [...sets, ...patterns] },
  };
  if (action === "allow") return { ...common, ...each(CVE_COUNTS, { operators: ["<=", ">="], values: "number" }) };

  const atLeast: Comparison = { operators: [">="], values: "number" };
  const resources = each("cpuLimit cpuRequest memoryLimit memoryRequest", { operators: [">", "<="], values: "number" });
  return {
    ...common,
    ...each(CVE_COUNTS, { ...atLeast, subCriteria: { publishDays: atLeast } }),
    ...each("imageNoOS shareIpcWithHost shareNetWithHost sharePidWithHost", flag),
    ...each("allowPrivEscalation pspCompliance", { operators: ["="], values: ["true"] }),
    customPath: {},
    cveScoreCount: { ...atLeast, subCriteria: { count: atLeast } },
    resourceLimit: { subCriteria: resources },
    saBindRiskyRole: { operators: ["containsTagAny"] },
    storageClassName: { operators: anyOf },
    violatePssPolicy: { operators: ["="], values: ["baseline", "restricted"] },
  };
}

/** For a criterion of type `customPath`, by its `value_type`. Each also has `exist` and `notExist`. */
export const PATH_OPERATORS: Record<string, string[]> = {
  key: [],
  string: ["containsAll", "containsAny", "notContainsAny", "containsOtherThan"],
  number: ["=", "!=", ">=", ">", "<="],
  boolean: ["="],
};

/** The values of a criterion of type `saBindRiskyRole`. */
export const RISKY_ROLES: string[] = [
  "risky_role_any_action_rbac",
  "risky_role_any_action_workload",
  "risky_role_create_pod",
  "risky_role_exec_into_container",
  "risky_role_view_secret",
];
