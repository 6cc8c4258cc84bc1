import { helper, on, podTable } from "../../../test/pod-table.js";

const windows = { os: { name: "windows" } };
const hostProcess = (hostProcess: boolean) => ({ windowsOptions: { hostProcess } });
const OWN = "containers[0].securityContext";

podTable("spec", [
  ["names a known system", { os: { name: "Linux" } }, ["enum os.name"]],
  [
    "has no Windows options on Linux",
    { os: { name: "linux" }, securityContext: { windowsOptions: {} }, [OWN]: { windowsOptions: {} } },
    ["forbidden securityContext.windowsOptions", `forbidden ${OWN}.windowsOptions`],
  ],
  [
    "has no Linux options on Windows",
    { ...windows, securityContext: { fsGroup: 0, runAsNonRoot: true }, [OWN]: { privileged: false } },
    ["forbidden securityContext.fsGroup", `forbidden ${OWN}.privileged`],
  ],
  [
    "has no Linux namespaces on Windows",
    { ...windows, hostPID: true, hostIPC: true, hostUsers: true, shareProcessNamespace: false },
    ["forbidden hostPID", "forbidden hostIPC", "forbidden hostUsers", "forbidden shareProcessNamespace"],
  ],
  ["may have zero values there", { ...windows, hostPID: false, securityContext: { sysctls: [] } }, []],
  [
    "has no sysctl there",
    { ...windows, securityContext: { sysctls: [{ name: "a" }] } },
    ["forbidden securityContext.sysctls"],
  ],
  ["has no resources of its own there", { ...windows, resources: {} }, ["forbidden resources"]],
  [
    "has no group policy there",
    { ...windows, securityContext: { supplementalGroupsPolicy: "Merge" } },
    ["forbidden securityContext.supplementalGroupsPolicy"],
  ],
  [
    "loses gated fields first on 1.32",
    { ...windows, hostUsers: true, resources: {}, securityContext: { supplementalGroupsPolicy: "Merge" } },
    [],
    on(32),
  ],
  ["runs host processes on the host's network", { securityContext: hostProcess(true) }, ["invalid hostNetwork"]],
  ["may run them in every container", { hostNetwork: true, [OWN]: hostProcess(true) }, []],
  [
    "runs them in all or none",
    { hostNetwork: true, [OWN]: hostProcess(true), initContainers: [helper] },
    ["invalid initContainers[0].securityContext.windowsOptions.hostProcess"],
  ],
  [
    "agrees with its containers",
    { hostNetwork: true, securityContext: hostProcess(true), [OWN]: hostProcess(false) },
    [`invalid ${OWN}.windowsOptions.hostProcess`],
  ],
]);

podTable("spec.securityContext.windowsOptions", [
  ["has a user in a NetBIOS domain", { runAsUserName: "NT AUTHORITY\\NETWORK SERVICE" }, []],
  ["has a user in a DNS domain", { runAsUserName: "directory.Example.com\\web" }, []],
  ...["", "a\\b\\c", "a\\", ".a\\b", "a@b", ". .", "a\tb", "a".repeat(105), "é".repeat(53)].map(
    (name): [string, Record<string, unknown>, string[]] => [
      `refuses the user ${JSON.stringify(name)}`,
      { runAsUserName: name },
      ["invalid runAsUserName"],
    ],
  ),
  [
    "has no empty credentials",
    { gmsaCredentialSpec: "", gmsaCredentialSpecName: "" },
    ["invalid gmsaCredentialSpec", "invalid gmsaCredentialSpecName"],
  ],
  ["has small ones", { gmsaCredentialSpec: "a".repeat(65537) }, ["too-long gmsaCredentialSpec"]],
]);
