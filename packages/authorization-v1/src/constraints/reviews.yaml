# These are questions to the server, and are never stored.
SubjectAccessReview: &review
  $name: false
  status: { level: decode }
SelfSubjectAccessReview: *review
LocalSubjectAccessReview: *review
SelfSubjectRulesReview: *review
SelfSubjectRulesReviewSpec:
  namespace: { required: true }
ResourceAttributes:
  fieldSelector: { gatedBefore: "1.32" }
  labelSelector: { gatedBefore: "1.32" }
# A requirement here may have any operator, or none.
FieldSelectorAttributes:
  requirements: { level: decode }
LabelSelectorAttributes:
  requirements: { level: decode }
