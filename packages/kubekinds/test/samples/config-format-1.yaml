# Every later release must read this file as it is.
format: 1
kubernetesVersion: 1.33
unknownFields: error
ignoreUnknownGroups: true
repeatedKeys: warning
skip: [Event]
set:
  PORT: 8080
exclude:
  - vendor
  - apps/**/*.draft.yaml
ignore:
  - code: unknown-field
    kind: ConfigMap
    name: old-*
    field: colour
    reason: Read by our own admission webhook
output: json
