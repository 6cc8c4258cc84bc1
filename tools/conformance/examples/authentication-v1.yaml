apiVersion: authentication.k8s.io/v1
kind: TokenReview
spec: { token: abc, audiences: [vault] }
---
apiVersion: authentication.k8s.io/v1
kind: TokenRequest
spec: { audiences: [vault], expirationSeconds: 3600 }
---
apiVersion: authentication.k8s.io/v1
kind: SelfSubjectReview
