SecurityContext:
  runAsUser: &id { min: 0, max: 2147483647 }
  runAsGroup: *id
  procMount: { gatedBefore: "1.33", empty: false }
PodSecurityContext:
  runAsUser: *id
  runAsGroup: *id
  fsGroup: *id
  supplementalGroups: { each: groupId }
  fsGroupChangePolicy: { empty: false }
  supplementalGroupsPolicy: { gatedBefore: "1.33", empty: false }
  # MountOption needs a feature gate that no release turns on.
  seLinuxChangePolicy: { gatedBefore: "1.33", empty: false, enum: [Recursive] }
  sysctls: { unique: name }
Sysctl:
  name: { rule: sysctlName }
  value: { required: false }
WindowsSecurityContextOptions:
  gmsaCredentialSpecName: { empty: false, rule: dnsSubdomain }
  gmsaCredentialSpec: { maxSize: 65536 }
  runAsUserName: { empty: false, rule: windowsUserName }
