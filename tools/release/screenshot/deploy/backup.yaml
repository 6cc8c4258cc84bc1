apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
spec:
  schedule: "0 25 * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: backup
              image: restic/restic:0.18.0
