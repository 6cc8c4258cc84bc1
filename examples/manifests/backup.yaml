# A nightly job, from batch-v1.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
  namespace: shop
spec:
  schedule: "30 2 * * *"
  timeZone: Europe/Lisbon
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: backup
              image: registry.example.com/shop/backup:2.0.0
              args: [--keep-days, "14"]
              env:
                - name: DATABASE_URL
                  valueFrom:
                    secretKeyRef: { name: database, key: url }
