# generated.ts imports what `kubekinds generate kiln-crd.yaml --target zod --out generated` writes.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.pottery.example
spec:
  group: pottery.example
  scope: Namespaced
  names: { kind: Kiln, plural: kilns }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                constructor: { type: string }
                heat: { type: integer, default: 900, minimum: 1, maximum: 1300 }
                window: { type: string, properties: { from: { type: string } } }
                loose: { x-kubernetes-preserve-unknown-fields: true, properties: { count: { type: integer } } }
                anyKey: { type: object, additionalProperties: true }
                cooling: &ramp
                  type: object
                  properties: { from: { type: integer }, to: { type: integer }, hours: { type: integer } }
                heating: *ramp
            status:
              type: object
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    required: [lastTransitionTime, message, reason, status, type]
                    properties:
                      lastTransitionTime: { type: string, format: date-time }
                      message: { type: string }
                      observedGeneration: { type: integer, format: int64 }
                      reason: { type: string }
                      status: { type: string, enum: ["True", "False", Unknown] }
                      type: { type: string }
