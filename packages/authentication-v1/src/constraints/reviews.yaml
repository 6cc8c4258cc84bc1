# These are questions to the server, and are never stored.
SelfSubjectReview:
  $name: false
  status: { level: decode }
TokenReview:
  $name: false
  status: { level: decode }
TokenReviewSpec:
  token: { required: true, secret: true }
TokenRequest:
  $name: false
  status: { level: decode }
TokenRequestSpec:
  expirationSeconds: { min: 600, max: 4294967296 }
BoundObjectReference:
  apiVersion: { required: true, enum: [v1] }
  kind: { required: true, enum: [Pod, Secret, Node] }
  name: { required: true }
TokenRequestStatus:
  token: { secret: true }
