Job:
  spec: { required: true }
JobSpec:
  parallelism: &count { min: 0 }
  completions: *count
  activeDeadlineSeconds: *count
  backoffLimit: *count
  backoffLimitPerIndex: *count
  maxFailedIndexes: { min: 0, max: 100000 }
  ttlSecondsAfterFinished: *count
  completionMode: { empty: false }
  podReplacementPolicy: { empty: false }
  managedBy: { gate: JobManagedBy, empty: false, maxSize: 63, rule: controllerName }

PodFailurePolicy:
  rules: { required: false, maxSize: 20 }
PodFailurePolicyRule:
  onPodConditions: { maxSize: 20 }
PodFailurePolicyOnExitCodesRequirement:
  values: { maxSize: 255, unique: true }
PodFailurePolicyOnPodConditionsPattern:
  type: { rule: qualifiedName }
  status: { required: false, enum: ["True", "False", Unknown] }
SuccessPolicy:
  rules: { maxSize: 20 }
SuccessPolicyRule:
  succeededCount: *count
  succeededIndexes: { maxSize: 65536 }

CronJob:
  spec: { required: true }
CronJobSpec:
  schedule: { rule: cronSchedule }
  timeZone: { empty: false, rule: timeZone }
  startingDeadlineSeconds: *count
  successfulJobsHistoryLimit: *count
  failedJobsHistoryLimit: *count
JobTemplateSpec:
  spec: { required: true }
