CronJobSpec:
  concurrencyPolicy: Allow
  failedJobsHistoryLimit: 1
  successfulJobsHistoryLimit: 3
  suspend: false
# A CronJob's template gets these only when a Job is made from it.
Job:
  spec:
    completionMode: NonIndexed
    manualSelector: false
    suspend: false
