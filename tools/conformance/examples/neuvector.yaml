apiVersion: neuvector.com/v1
kind: NvSecurityRule
metadata: { name: nv.web.default }
spec:
  target:
    policymode: Protect
    selector:
      name: nv.web.default
      criteria: [{ key: service, op: "=", value: web.default }, { key: domain, op: "=", value: default }]
  ingress: [{ name: in, action: allow, ports: tcp/80, selector: { name: external } }]
  process: [{ action: allow, name: nginx }]
  file: [{ behavior: block_access, filter: /etc/passwd }]
---
apiVersion: neuvector.com/v1
kind: NvClusterSecurityRule
metadata: { name: nodes }
spec:
  target: { selector: { name: nodes } }
  egress: [{ name: out, action: deny, selector: { name: external } }]
---
apiVersion: neuvector.com/v1
kind: NvGroupDefinition
metadata: { name: web }
spec:
  selector: { name: web, criteria: [{ key: app, op: "=", value: web }] }
---
apiVersion: neuvector.com/v1
kind: NvAdmissionControlSecurityRule
metadata: { name: local }
spec:
  config: { enable: true, mode: protect, client_mode: service }
  rules: [{ action: deny, criteria: [{ name: runAsRoot, op: "=", value: "true" }] }]
---
apiVersion: neuvector.com/v1
kind: NvDlpSecurityRule
metadata: { name: cards }
spec:
  sensor:
    name: cards
    rules: [{ name: visa, patterns: [{ key: pattern, op: regex, context: body, value: '4\d{15}' }] }]
---
apiVersion: neuvector.com/v1
kind: NvWafSecurityRule
metadata: { name: admin }
spec:
  sensor:
    name: admin
    rules: [{ name: path, patterns: [{ key: pattern, op: regex, context: url, value: /admin }] }]
---
apiVersion: neuvector.com/v1
kind: NvResponseRuleSecurityRule
metadata: { name: alerts }
spec:
  rule:
    policy_name: default
    event: cve-report
    actions: [quarantine]
    conditions: [{ type: cve-high, value: "1" }]
---
apiVersion: neuvector.com/v1
kind: NvVulnerabilityProfile
metadata: { name: default }
spec:
  profile: { entries: [{ name: _RecentVuln, days: 7 }] }
---
apiVersion: neuvector.com/v1
kind: NvComplianceProfile
metadata: { name: default }
spec:
  templates: { entries: [{ test_number: K.1.1.1, tags: [PCI] }] }
