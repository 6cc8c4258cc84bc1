apiVersion: sequences.example.com/v1
kind: Fleet
metadata: { name: north }
spec:
  replicas: 2
  limit: 8
  region: north
  tags: [cold, deep]
  args: [--slow, --slow]
  ports: [{ port: 80, name: http }, { port: 53, protocol: UDP }]
  limits: { crew: 12, load: 80% }
  selector: { app: web, tier: front }
  values: { engine: { power: 3, fuels: [wind] } }
---
apiVersion: sequences.example.com/v1
kind: Harbour
metadata: { name: west }
spec:
  depth: 12.5
  berths: { first: { free: true }, second: { length: 80 } }
  template: { apiVersion: v1, kind: ConfigMap, metadata: { name: rules }, data: { speed: low } }
status: { phase: Open }
---
apiVersion: sequences.example.com/v1alpha1
kind: Note
metadata: { name: list }
spec: { title: Stores, items: [{ name: rope }, { name: tar }], urgent: { since: 3 } }
