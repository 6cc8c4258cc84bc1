SecurityContextConstraints:
  allowedUnsafeSysctls: { rule: sysctlPatterns }
  forbiddenSysctls: { rule: sysctlPatterns }
  priority: { min: 0 }
  runAsUser: { required: true }
  seLinuxContext: { required: true }
  userNamespaceLevel: { enum: [AllowHostLevel, RequirePodLevel] }
RunAsUserStrategyOptions:
  type: { required: true, enum: [MustRunAs, MustRunAsNonRoot, MustRunAsRange, RunAsAny] }
  uid: { min: 0 }
SELinuxContextStrategyOptions:
  type: { required: true, enum: [MustRunAs, RunAsAny] }
FSGroupStrategyOptions:
  type: { enum: [MustRunAs, RunAsAny] }
SupplementalGroupsStrategyOptions:
  type: { enum: [MustRunAs, RunAsAny] }
IDRange:
  max: { min: 0 }
  min: { min: 0 }

# A review is answered and not stored, so it has no name.
PodSecurityPolicyReview:
  $name: false
  status: { level: decode }
PodSecurityPolicySelfSubjectReview:
  $name: false
  status: { level: decode }
PodSecurityPolicySubjectReview:
  $name: false
  status: { level: decode }
PodSecurityPolicyReviewSpec:
  serviceAccountNames: { each: dnsSubdomain }
