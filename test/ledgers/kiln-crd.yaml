# Each folder beside this file has the ledger and the types that `kubekinds generate kiln-crd.yaml --target zod` wrote in the
# release at that commit. They are all that a later run reads.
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
      subresources:
        status: {}
        scale: { specReplicasPath: .spec.shelves, statusReplicasPath: .status.shelves }
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - { rule: "self.metadata.name.startsWith('kiln')", message: a kiln's name starts with kiln }
          properties:
            spec:
              type: object
              required: [fuel]
              x-kubernetes-validations:
                - rule: self.heat >= self.glazeHeat
                  messageExpression: "'the glaze needs %d degrees'.format([self.glazeHeat])"
                  fieldPath: .heat
                - rule: "!has(self.firings) || self.firings.all(f, !has(f.lasts) || f.lasts < duration('48h'))"
                  message: a firing lasts under two days
              properties:
                fuel:
                  type: string
                  enum: [gas, wood]
                  x-kubernetes-validations: [{ rule: self == oldSelf }]
                heat: { type: integer, format: int32, default: 900, minimum: 1, maximum: 1300, multipleOf: 10 }
                glazeHeat: { type: integer, default: 600 }
                shelves:
                  type: integer
                  x-kubernetes-validations: [{ rule: self >= oldSelf, message: shelves are never taken out }]
                load:
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations:
                    - { rule: "type(self) == int || quantity(self).isLessThan(quantity('1k'))", message: too heavy }
                sensor:
                  type: string
                  maxLength: 45
                  format: ipv4
                  x-kubernetes-validations: [{ rule: "cidr('10.0.0.0/8').containsIP(self)", message: not in the shop }]
                owner: { type: string, format: email, nullable: true }
                code: { type: string, minLength: 2, pattern: "^(a+)+[0-9]$" }
                tags:
                  {
                    type: array,
                    maxItems: 3,
                    x-kubernetes-list-type: set,
                    items: { type: string, pattern: "^[a-z]+$" },
                  }
                notes: { type: object, maxProperties: 2, additionalProperties: { type: string } }
                extras: { type: object, additionalProperties: true }
                anything: { x-kubernetes-preserve-unknown-fields: true }
                order:
                  { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
                vent:
                  type: object
                  properties: { open: { type: boolean }, gap: { type: number } }
                  oneOf: [{ required: [open] }, { required: [gap] }]
                  anyOf: [{ properties: { gap: { maximum: 1 } } }, { properties: { gap: { minimum: 5 } } }]
                  not: { required: [gap], properties: { gap: { enum: [13] } } }
                firings:
                  type: array
                  maxItems: 9
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: { type: string }
                      at: { type: string, format: date-time }
                      lasts: { type: string, format: duration }
                # Two places of one type, which the first release gave one name, and the second an alias too.
                cooling: &ramp
                  type: object
                  properties:
                    { from: { type: integer }, to: { type: integer }, rate: { type: integer }, hold: { type: string } }
                heating: *ramp
                # A copy of core-v1's PodTemplateSpec, which the generator turns into a reference.
                template:
                  type: object
                  properties:
                    metadata:
                      type: object
                      properties:
                        labels: { type: object, additionalProperties: { type: string } }
                    spec:
                      type: object
                      required: [containers]
                      properties:
                        volumes: { x-kubernetes-preserve-unknown-fields: true }
                        restartPolicy: { type: string }
                        containers:
                          type: array
                          items:
                            type: object
                            required: [name]
                            properties:
                              name: { type: string, maxLength: 9 }
                              image: { type: string }
            status:
              type: object
              properties:
                shelves: { type: integer }
