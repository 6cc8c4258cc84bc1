apiVersion: batch/v1
kind: Job
metadata: { name: report }
spec:
  backoffLimit: 2
  template: { spec: { restartPolicy: OnFailure, containers: [{ name: main, image: "report:1" }] } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: indexed }
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 2
  backoffLimitPerIndex: 1
  maxFailedIndexes: 3
  successPolicy: { rules: [{ succeededIndexes: "0,2-4", succeededCount: 2 }] }
  podFailurePolicy:
    rules:
      - { action: FailIndex, onExitCodes: { containerName: main, operator: In, values: [1, 42] } }
      - { action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: "True" }] }
  template: { spec: { restartPolicy: Never, containers: [{ name: main, image: "report:1" }] } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: manual }
spec:
  manualSelector: true
  selector: { matchLabels: { app: report } }
  template:
    {
      metadata: { labels: { app: report } },
      spec: { restartPolicy: Never, containers: [{ name: main, image: "report:1" }] },
    }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: nightly }
spec:
  schedule: 0 3 * * *
  timeZone: Europe/Paris
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template: { spec: { restartPolicy: Never, containers: [{ name: main, image: "report:1" }] } }
