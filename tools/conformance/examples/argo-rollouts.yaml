apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: { name: canary }
spec:
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      initContainers: [{ name: init, image: "init:1" }]
      containers:
        - name: web
          image: web:1
          ports: [{ containerPort: 80 }]
          env: [{ name: MODE, value: live }]
          resources: { limits: { memory: 64Mi } }
          volumeMounts: [{ name: cache, mountPath: /cache }]
      volumes: [{ name: cache, emptyDir: {} }]
  strategy:
    canary:
      stableService: stable
      canaryService: canary
      trafficRouting:
        istio: { virtualService: { name: web } }
        managedRoutes: [{ name: testers }]
      steps:
        - setWeight: 20
        - pause: { duration: 10m }
        - setHeaderRoute: { name: testers, match: [{ headerName: team, headerValue: { exact: qa } }] }
        - analysis: { templates: [{ templateName: health }] }
        - experiment: { templates: [{ name: trial, specRef: canary }] }
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: { name: blue-green }
spec:
  workloadRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  strategy: { blueGreen: { activeService: web } }
---
apiVersion: argoproj.io/v1alpha1
kind: Experiment
metadata: { name: trial }
spec:
  templates:
    - name: web
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec: { containers: [{ name: web, image: "web:1" }] }
---
apiVersion: argoproj.io/v1alpha1
kind: AnalysisTemplate
metadata: { name: health }
spec:
  args: [{ name: host }]
  metrics:
    - name: smoke
      provider:
        job:
          metadata: { labels: { app: smoke } }
          spec:
            template:
              spec:
                restartPolicy: Never
                containers: [{ name: smoke, image: "smoke:1", args: ["{{args.host}}"] }]
---
apiVersion: argoproj.io/v1alpha1
kind: ClusterAnalysisTemplate
metadata: { name: errors }
spec:
  metrics: [{ name: errors, provider: { datadog: { query: "sum:errors{*}" } } }]
---
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata: { name: once }
spec:
  metrics: [{ name: up, provider: { prometheus: { query: up } } }]
