# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
CronJobSpec: { pointers: [timeZone] }
JobSpec: { pointers: [completionMode, managedBy, podReplacementPolicy] }
JobStatus: { pointers: [failedIndexes], values: [active, failed, succeeded] }
JobTemplateSpec: { values: [spec] }
PodFailurePolicyOnExitCodesRequirement: { pointers: [containerName] }
SuccessPolicyRule: { pointers: [succeededIndexes] }
