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
  fieldSelector: { gate: AuthorizeWithSelectors }
  labelSelector: { gate: AuthorizeWithSelectors }
# A requirement here may have any operator, or none.
FieldSelectorAttributes:
  requirements: { level: decode }
LabelSelectorAttributes:
  requirements: { level: decode }
