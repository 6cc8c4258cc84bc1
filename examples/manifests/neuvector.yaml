# NeuVector lets the checkout service reach only its database, and refuses privileged containers.
apiVersion: neuvector.com/v1
kind: NvSecurityRule
metadata:
  name: nv.checkout.shop
  namespace: shop
spec:
  target:
    policymode: Protect
    selector:
      name: nv.checkout.shop
      criteria:
        - { key: service, op: "=", value: checkout.shop }
        - { key: domain, op: "=", value: shop }
  egress:
    - name: checkout-to-database
      action: allow
      applications: [PostgreSQL]
      ports: tcp/5432
      selector:
        name: nv.database.shop
        criteria:
          - { key: service, op: "=", value: database.shop }
          - { key: domain, op: "=", value: shop }
---
apiVersion: neuvector.com/v1
kind: NvAdmissionControlSecurityRule
metadata:
  name: local
spec:
  config: { enable: true, mode: protect, client_mode: service }
  rules:
    - action: deny
      criteria:
        - { name: runAsPrivileged, op: "=", value: "true" }
