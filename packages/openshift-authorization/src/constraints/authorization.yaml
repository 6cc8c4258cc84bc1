Role:
  $name: pathSegment
ClusterRole:
  $name: pathSegment
RoleBinding:
  $name: pathSegment
ClusterRoleBinding:
  $name: pathSegment
ServiceAccountReference:
  name: { required: false }

# A review is answered and not stored, so it has no name.
LocalResourceAccessReview:
  $name: false
LocalSubjectAccessReview:
  $name: false
ResourceAccessReview:
  $name: false
SubjectAccessReview:
  $name: false
SelfSubjectRulesReview:
  $name: false
  status: { level: decode }
SubjectRulesReview:
  $name: false
  status: { level: decode }
