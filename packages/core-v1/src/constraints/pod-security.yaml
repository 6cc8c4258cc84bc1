SecurityContext:
  runAsUser: &id { min: 0, max: 2147483647 }
  runAsGroup: *id
  procMount: { gate: ProcMountType, empty: false }
PodSecurityContext:
  runAsUser: *id
  runAsGroup: *id
  fsGroup: *id
  supplementalGroups: { each: groupId }
  fsGroupChangePolicy: { empty: false }
  supplementalGroupsPolicy: { gate: SupplementalGroupsPolicy, empty: false }
  seLinuxChangePolicy:
    { gate: SELinuxChangePolicy, empty: false, enum: [Recursive, MountOption], rule: seLinuxChangePolicy }
  sysctls: { unique: name }
Sysctl:
  name: { rule: sysctlName }
  value: { required: false }
WindowsSecurityContextOptions:
  gmsaCredentialSpecName: { empty: false, rule: dnsSubdomain }
  gmsaCredentialSpec: { maxSize: 65536 }
  runAsUserName: { empty: false, rule: windowsUserName }
